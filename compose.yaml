# Not run by the project's CI, which has no Docker engine.
# Set POSTGRES_PASSWORD, in letters and digits, and MATCHBOOK_ADMIN_TOKEN; then `docker compose up`.

services:
  matchbook:
    build: .
    ports: ["127.0.0.1:8080:8080"]
    environment:
      DATABASE_URL: postgres://matchbook:${POSTGRES_PASSWORD:?}@postgres/matchbook
      MATCHBOOK_ADMIN_TOKEN: ${MATCHBOOK_ADMIN_TOKEN:?}
    volumes: ["keys:/var/lib/matchbook"]
    # Requests in hand get longer to finish than the 10 s that Docker allows by default.
    stop_grace_period: 60s
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: matchbook
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes: ["data:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "matchbook"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  keys:
  data:
