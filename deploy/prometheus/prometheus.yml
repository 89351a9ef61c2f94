global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files:
  - alerts.yml
scrape_configs:
  - job_name: paraphrased
    static_configs:
      - targets: ["replica-1:8080", "replica-2:8080"]
