web: python -m api.cli serve --host 0.0.0.0
worker: python -m api.cli worker
