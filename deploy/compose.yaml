# docker compose -f deploy/compose.yaml up --build
name: paraphrased
services:
  paraphrased:
    # The target large-encoder needs a mem_limit of 1280m.
    build: {context: ..}
    image: paraphrased
    ports: ["127.0.0.1:8080:8080"]
    environment:
      PARAPHRASED_ENCODER: /encoder
      PARAPHRASED_PROFILES: /profiles
      PARAPHRASED_EXERCISES: /exercises
      # Set both where you run docker compose, for a second opinion on doubts.
      PARAPHRASED_LLM: ${PARAPHRASED_LLM:-}
      PARAPHRASED_LLM_MODEL: ${PARAPHRASED_LLM_MODEL:-}
    volumes:
      - ../profiles:/profiles:ro
      - ../examples/course:/exercises:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 640m
    # The drain delay, a request's deadline, and time to send its answer.
    stop_grace_period: 25s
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
  prometheus:
