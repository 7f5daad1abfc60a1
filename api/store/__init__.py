"""Redis: keys, scripts, the change feed and the local server. It stores bytes, not games."""
