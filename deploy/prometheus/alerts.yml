groups:
  - name: paraphrased-service
    rules:
      - alert: ParaphrasedDown
        # A replica's own metric goes when it cannot be scraped, whatever its job is called.
        expr: (count(paraphrased_build_info) or vector(0)) < 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica can be scraped.
      - alert: ParaphrasedFailing
        expr: >-
          (sum(rate(paraphrased_http_requests_total{route=~"/v1/.*",status=~"5.."}[5m])) or vector(0))
          / sum(rate(paraphrased_http_requests_total{route=~"/v1/.*"}[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of requests fail or time out. Look for their codes in the log.
      - alert: ParaphrasedOverloaded
        expr: >-
          (sum(rate(paraphrased_http_requests_total{route=~"/v1/.*",status="429"}[5m])) or vector(0))
          / sum(rate(paraphrased_http_requests_total{route=~"/v1/.*"}[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of requests are refused. Add replicas.
      - alert: ParaphrasedBatchItemsFailing
        expr: >-
          sum(rate(paraphrased_batch_item_errors_total{code=~"timeout|internal"}[15m]))
          / sum(rate(paraphrased_batch_items_total[15m])) > 0.01
        labels: {severity: warning}
        annotations:
          summary: Over 1% of batch items time out or fail, inside answers of 200. Send smaller batches, or add replicas.
      - alert: ParaphrasedReloadFailed
        expr: paraphrased_reload_ok < 1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: A replica could not load its changed profiles, exercises or keys. The log names the file.
      - alert: ParaphrasedStoreDown
        expr: avg_over_time(paraphrased_store_up[5m]) < 0.8
        labels: {severity: critical}
        annotations:
          summary: A replica's store is slow, full or down. Students are assessed, but answers are not recorded and teachers cannot mark.
      - alert: ParaphrasedLanguageModelFailing
        expr: >-
          sum(rate(paraphrased_llm_calls_total{outcome=~"error|timeout|malformed|paused|busy"}[5m]))
          / clamp_min(sum(rate(paraphrased_llm_calls_total[5m])), 0.001) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over a tenth of the second opinions that are wanted are not given, so those verdicts stay uncertain. The log says why.
      - alert: ParaphrasedLogLinesLost
        expr: sum(increase(paraphrased_log_lines_lost_total[15m])) > 0
        labels: {severity: info}
        annotations:
          summary: Whatever reads a replica's log has stalled or gone.
      - alert: ParaphrasedSlow
        # Doubts take longer with the large encoder or a language model. Raise the bound to 2 s, or to --llm-timeout.
        expr: >-
          histogram_quantile(0.99, sum by (le)
          (rate(paraphrased_http_request_duration_seconds_bucket{route=~"/v1/score|/v1/assess",status="200"}[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One student in a hundred waits over half a second. Check for CPU throttling.
      - alert: ParaphrasedPanics
        expr: sum(increase(paraphrased_panics_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A request caused a panic. The log has its stack.
      - alert: ParaphrasedVersionsDiffer
        expr: count by (profile) (count by (profile, version) (paraphrased_model_info)) > 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Replicas have different versions of a profile, so one answer can get two verdicts.
  - name: paraphrased-verdicts
    rules:
      - alert: ParaphrasedScoreDrift
        expr: >-
          abs(
          sum by (profile) (rate(paraphrased_score_sum{method="combined"}[1h]))
          / sum by (profile) (rate(paraphrased_score_count{method="combined"}[1h]))
          - sum by (profile) (rate(paraphrased_score_sum{method="combined"}[1d]))
          / sum by (profile) (rate(paraphrased_score_count{method="combined"}[1d]))
          ) > 0.2
          and sum by (profile) (increase(paraphrased_score_count{method="combined"}[1h])) > 500
        for: 30m
        labels: {severity: info}
        annotations:
          summary: The mean score has moved from its level over the day. Check what tutors are sending.
      - alert: ParaphrasedMethodsDisagree
        expr: >-
          sum by (profile) (rate(paraphrased_disagreements_total[1h]))
          / sum by (profile) (rate(paraphrased_verdicts_total{method="combined"}[1h])) > 0.5
          and sum by (profile) (increase(paraphrased_verdicts_total{method="combined"}[1h])) > 500
        for: 30m
        labels: {severity: info}
        annotations:
          summary: The two published methods disagree on most pairs. The profile may not suit these texts.
