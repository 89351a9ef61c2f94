# Two replicas on PostgreSQL, behind HAProxy. The first command makes the secrets, once:
#   deploy/make-secrets
#   docker compose -f deploy/compose.yaml up --build
name: paraphrased
x-replica: &replica
  # The target large-encoder needs a mem_limit of 1536m.
  build: {context: ..}
  environment:
    PARAPHRASED_ENCODER: /encoder
    PARAPHRASED_PROFILES: /profiles
    PARAPHRASED_EXERCISES: /exercises
    PARAPHRASED_STORE: postgres://paraphrased@postgres/paraphrased?sslmode=disable&passfile=/run/secrets/pgpass
    PARAPHRASED_TEACHER_KEYS_FILE: /run/secrets/teacher-keys
    # Set both where you run docker compose, for a second opinion on doubts.
    PARAPHRASED_LLM: ${PARAPHRASED_LLM:-}
    PARAPHRASED_LLM_MODEL: ${PARAPHRASED_LLM_MODEL:-}
  secrets: [pgpass, teacher-keys]
  volumes:
    - ../profiles:/profiles:ro
    - ../examples/course:/exercises:ro
  depends_on:
    postgres: {condition: service_healthy}
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 896m
  # The drain delay, a request's deadline, and time to send its answer.
  stop_grace_period: 25s
  restart: unless-stopped
services:
  replica-1: *replica
  replica-2: *replica
  proxy:
    image: haproxy:3.2
    ports: ["127.0.0.1:8080:8080"]
    environment: {LISTEN: ":8080", REPLICA_1: "replica-1:8080", REPLICA_2: "replica-2:8080"}
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on: [replica-1, replica-2]
    restart: unless-stopped
  postgres:
    image: postgres:17
    environment: {POSTGRES_USER: paraphrased, POSTGRES_PASSWORD_FILE: /run/secrets/postgres-password}
    secrets: [postgres-password]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck: {test: [CMD, pg_isready, --host=127.0.0.1, --username=paraphrased], interval: 2s, retries: 30}
    restart: unless-stopped
  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    restart: unless-stopped
  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /var/lib/grafana/dashboards/paraphrased.json
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboard.json:/var/lib/grafana/dashboards/paraphrased.json:ro
    depends_on: [prometheus]
    restart: unless-stopped
volumes:
  postgres:
  prometheus:
secrets:
  postgres-password: {file: secrets/postgres-password}
  pgpass: {file: secrets/pgpass}
  teacher-keys: {file: secrets/teacher-keys}
