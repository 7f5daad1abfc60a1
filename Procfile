web: magblast serve --host 0.0.0.0 --no-worker
worker: magblast worker
