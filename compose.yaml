# PostgreSQL, a server, and any number of workers: see docs/deployment.md.

x-settings: &settings
  DATABASE_URL: postgres://sdglens@database/sdglens
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it to a password for the database}
  # Passed on if they are set.
  SDGLENS_LOAD:
  SDGLENS_THREADS:
  SDGLENS_USER_AGENT:
  HF_TOKEN:

x-sdglens: &sdglens
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  volumes:
    - models:/data
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    # The major version of the image's pg_dump.
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: sdglens
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sdglens]
      interval: 5s
      start_period: 1m

  server:
    <<: *sdglens
    command: [serve, --no-worker]
    environment:
      <<: *settings
      SDGLENS_API_KEY: ${SDGLENS_API_KEY:?set it to a long random key}
    ports:
      - 127.0.0.1:8080:8080

  worker:
    <<: *sdglens
    # The image's health check asks this address.
    command: [worker, --metrics-listen, "127.0.0.1:8080"]
    environment: *settings

volumes:
  database:
  models:
