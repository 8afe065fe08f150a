# The production set-up. docs/deployment.md says what to put in .env, and how to put TLS in front.

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  logging: {driver: local}  # which rotates its files
  environment:
    MOCKTERM_URL: ${MOCKTERM_URL:?Set MOCKTERM_URL in .env to the address that people will open}
    DATABASE_URL: postgres://mockterm@postgres/mockterm
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env to a long random password}
    BROKER_URL: redis://redis/0
    MOCKTERM_PROXIES: ${MOCKTERM_PROXIES:-}
    MOCKTERM_SSO_ISSUER: ${MOCKTERM_SSO_ISSUER:-}
    MOCKTERM_SSO_CLIENT_ID: ${MOCKTERM_SSO_CLIENT_ID:-}
    MOCKTERM_SSO_CLIENT_SECRET: ${MOCKTERM_SSO_CLIENT_SECRET:-}
    MOCKTERM_SSO_NAME: ${MOCKTERM_SSO_NAME:-}
    MOCKTERM_SSO_DOMAINS: ${MOCKTERM_SSO_DOMAINS:-}
    MOCKTERM_PASSWORDS: ${MOCKTERM_PASSWORDS:-}
    MOCKTERM_OPEN_SIGN_UP: ${MOCKTERM_OPEN_SIGN_UP:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}

x-after-web: &after-web
  web: {condition: service_healthy}  # it has migrated the database
  redis: {condition: service_healthy}

services:
  web:
    <<: *site
    command: [mockterm, serve]
    ports: ["127.0.0.1:${PORT:-8000}:8000"]  # for the proxy on this host, and nobody else
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/ready/')"]
      interval: 10s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *site
    command: [mockterm, worker, --no-scheduler]
    depends_on: *after-web
    healthcheck:
      test: [CMD, mockterm, status, marks, bulk]
      interval: 60s
      timeout: 20s
      start_period: 60s

  scheduler:
    <<: *site
    command: [mockterm, scheduler]
    depends_on: *after-web
    healthcheck:
      test: [CMD, mockterm, status, scheduler]
      interval: 60s
      timeout: 20s
      start_period: 60s

  postgres:
    image: postgres:15
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: mockterm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env to a long random password}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mockterm]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    user: redis
    restart: unless-stopped
    command: [redis-server, --save, ""]  # nothing to keep: the sweep sends again whatever is lost
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
