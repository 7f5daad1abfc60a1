"""Prometheus metrics, for this process alone."""

from prometheus_client import Counter, Gauge, Histogram

MOVES = Counter("magblast_moves", "Moves committed, by who made them.", ["by"])
GAMES = Counter("magblast_games", "Games that started or finished.", ["stage"])
CONFLICTS = Counter("magblast_commit_conflicts", "Commits that lost a race and were tried again.")
COMMIT_SECONDS = Histogram("magblast_commit_seconds", "Time for one commit to Redis.")
REFUSALS = Counter("magblast_refusals", "Requests turned down, by code.", ["code"])
STORE_ERRORS = Counter("magblast_store_errors", "Calls to Redis that failed or timed out.")
BOT_FAILURES = Counter("magblast_bot_failures", "Bot choices replaced by a fallback move.")
PUSHES = Counter("magblast_pushes", "Notifications, by the push service's status.", ["status"])
WATCHERS = Gauge("magblast_watchers", "Open table subscriptions and held polls.")
WATCHED_TABLES = Gauge("magblast_watched_tables", "Tables that this process follows.")
LATENESS = Histogram("magblast_due_lateness_seconds", "How late bot moves and time-outs are run.")
