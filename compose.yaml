services:
  game:
    build: .
    # The metrics' port is not published, so only this project's containers reach it.
    command: ["magblast", "serve", "--host", "::", "--metrics-port", "9100", "--metrics-host", "0.0.0.0"]
    # Collects the bot processes that end.
    init: true
    restart: unless-stopped
    ports:
      - "${PORT:-8000}:8000"
    environment:
      REDIS_URL: redis://redis:6379
      MAGBLAST_PUBLIC_URL: ${MAGBLAST_PUBLIC_URL:-}
      MAGBLAST_TRUSTED_PROXIES: ${MAGBLAST_TRUSTED_PROXIES:-}
      MAGBLAST_VOLATILE_REDIS: ${MAGBLAST_VOLATILE_REDIS:-}
      MAGBLAST_RATE_LIMITS: ${MAGBLAST_RATE_LIMITS:-}
      MAGBLAST_OPEN_TABLE_DAYS: ${MAGBLAST_OPEN_TABLE_DAYS:-}
      MAGBLAST_TABLE_DAYS: ${MAGBLAST_TABLE_DAYS:-}
      MAGBLAST_GUEST_DAYS: ${MAGBLAST_GUEST_DAYS:-}
      MAGBLAST_POLL_SECONDS: ${MAGBLAST_POLL_SECONDS:-}
      MAGBLAST_AWAY_SECONDS: ${MAGBLAST_AWAY_SECONDS:-}
      MAGBLAST_PUSH_CONTACT: ${MAGBLAST_PUSH_CONTACT:-}
      MAGBLAST_PUSH_ORIGINS: ${MAGBLAST_PUSH_ORIGINS:-}
      MAGBLAST_LEGAL_DIR: ${MAGBLAST_LEGAL_DIR:-}
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:8
    restart: unless-stopped
    # Every move is on disk before it is acknowledged, and no game is evicted.
    # What players have deleted leaves the disk when the append-only file is rewritten.
    command: >-
      redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
      --auto-aof-rewrite-min-size 1mb
    volumes:
      - games:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
      retries: 24

volumes:
  games:
