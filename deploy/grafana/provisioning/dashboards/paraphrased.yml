apiVersion: 1
providers:
  - name: paraphrased
    type: file
    options:
      path: /var/lib/grafana/dashboards
