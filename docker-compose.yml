# PostgreSQL is reachable only from Herald's container. Set POSTGRES_PASSWORD before the first start all the same
# if other containers join this network; it goes into a URL, so keep to letters and digits.
services:
  herald:
    build: .
    environment:
      DATABASE_URL: postgresql://herald:${POSTGRES_PASSWORD:-herald}@postgres/herald
    ports:
      - ${HERALD_PUBLISH:-127.0.0.1:8080}:8080
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 6s
      start_period: 10s
    # Herald gives requests in flight 15 seconds.
    stop_grace_period: 20s
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: herald
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-herald}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=herald]
      interval: 2s
      timeout: 3s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
