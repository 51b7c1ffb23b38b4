# Two workers on PostgreSQL and Redis: POSTGRES_PASSWORD=<letters and digits> docker compose up
services:
  canfield:
    build: .
    command: serve --host 0.0.0.0 --workers 2
    init: true
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["canfield:/data"]
    environment:
      DATABASE_URL: postgres://canfield:${POSTGRES_PASSWORD:?choose a password}@postgres/canfield
      REDIS_URL: redis://redis/0
      CANFIELD_PUBLIC_URL: ${CANFIELD_PUBLIC_URL:-}
      CANFIELD_TIME_ZONE: ${CANFIELD_TIME_ZONE:-}
      CANFIELD_TRUSTED_PROXIES: ${CANFIELD_TRUSTED_PROXIES:-}
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: canfield
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username canfield
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    # It holds only notifications and counters, so nothing is saved.
    command: ["redis-server", "--save", ""]
    restart: unless-stopped
    healthcheck:
      test: redis-cli ping
      interval: 2s
      retries: 30

volumes:
  canfield:
  postgres:
