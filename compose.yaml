services:
  game:
    build: .
    # Collects the bot processes that end.
    init: true
    restart: unless-stopped
    ports:
      - "${PORT:-8000}:8000"
    environment:
      REDIS_URL: redis://redis:6379
      MAGBLAST_PUBLIC_URL: ${MAGBLAST_PUBLIC_URL:-}
      MAGBLAST_TRUSTED_PROXIES: ${MAGBLAST_TRUSTED_PROXIES:-}
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:8
    restart: unless-stopped
    # Every move is on disk before it is acknowledged, and no game is evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
      retries: 24

volumes:
  games:
