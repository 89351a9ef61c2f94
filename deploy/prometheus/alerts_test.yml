# Each alert is quiet while things are well, and fires once they are not.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - series: 'paraphrased_build_info{job="kubernetes-pods",instance="a"}'
        values: 1x10 stale
      - series: 'paraphrased_build_info{job="kubernetes-pods",instance="b"}'
        values: 1x3 stale
    alert_rule_test:
      - {alertname: ParaphrasedDown, eval_time: 9m, exp_alerts: []}
      - alertname: ParaphrasedDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica can be scraped.
  - interval: 1m
    input_series:
      - series: 'paraphrased_http_requests_total{route="/v1/score",status="200"}'
        values: 0+1000x40
      - series: 'paraphrased_http_requests_total{route="/v1/score",status="500"}'
        values: 0+1x20 100+100x19
    alert_rule_test:
      - {alertname: ParaphrasedFailing, eval_time: 19m, exp_alerts: []}
      - alertname: ParaphrasedFailing
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Over 1% of requests fail or time out. Look for their codes in the log.
  - interval: 1m
    input_series:
      - series: 'paraphrased_http_requests_total{route="/v1/score",status="200"}'
        values: 0+1000x40
      - series: 'paraphrased_http_requests_total{route="/v1/score",status="429"}'
        values: 0+10x20 400+200x19
    alert_rule_test:
      - {alertname: ParaphrasedOverloaded, eval_time: 19m, exp_alerts: []}
      - alertname: ParaphrasedOverloaded
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 5% of requests are refused. Add replicas.
  - interval: 1m
    input_series:
      - series: 'paraphrased_http_request_duration_seconds_bucket{route="/v1/score",status="200",le="0.01"}'
        values: 0+100x20 2050+50x19
      - series: 'paraphrased_http_request_duration_seconds_bucket{route="/v1/score",status="200",le="1"}'
        values: 0+100x40
      - series: 'paraphrased_http_request_duration_seconds_bucket{route="/v1/score",status="200",le="+Inf"}'
        values: 0+100x40
    alert_rule_test:
      - {alertname: ParaphrasedSlow, eval_time: 19m, exp_alerts: []}
      - alertname: ParaphrasedSlow
        eval_time: 39m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One student in a hundred waits over half a second. Check for CPU throttling.
  - interval: 1m
    input_series:
      - series: 'paraphrased_panics_total'
        values: 0x10 1x10
    alert_rule_test:
      - {alertname: ParaphrasedPanics, eval_time: 9m, exp_alerts: []}
      - alertname: ParaphrasedPanics
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A request caused a panic. The log has its stack.
  - interval: 1m
    input_series:
      - series: 'paraphrased_model_info{profile="default",version="old",instance="a"}'
        values: 1x60
      - series: 'paraphrased_model_info{profile="default",version="new",instance="b"}'
        values: 1x60
    alert_rule_test:
      - {alertname: ParaphrasedVersionsDiffer, eval_time: 20m, exp_alerts: []}
      - alertname: ParaphrasedVersionsDiffer
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, profile: default}
            exp_annotations:
              summary: Replicas have different versions of a profile, so one answer can get two verdicts.
  - interval: 5m
    input_series:
      - series: 'paraphrased_score_count{profile="default",method="combined"}'
        values: 0+100x330
      - series: 'paraphrased_score_sum{profile="default",method="combined"}'
        values: 0+70x300 21020+20x29
    alert_rule_test:
      - {alertname: ParaphrasedScoreDrift, eval_time: 24h, exp_alerts: []}
      - alertname: ParaphrasedScoreDrift
        eval_time: 27h
        exp_alerts:
          - exp_labels: {severity: info, profile: default}
            exp_annotations:
              summary: The mean score has moved from its level over the day. Check what tutors are sending.
  - interval: 5m
    input_series:
      - series: 'paraphrased_verdicts_total{profile="default",method="combined",verdict="paraphrase"}'
        values: 0+100x60
      - series: 'paraphrased_disagreements_total{profile="default"}'
        values: 0+15x30 530+80x29
    alert_rule_test:
      - {alertname: ParaphrasedMethodsDisagree, eval_time: 2h, exp_alerts: []}
      - alertname: ParaphrasedMethodsDisagree
        eval_time: 5h
        exp_alerts:
          - exp_labels: {severity: info, profile: default}
            exp_annotations:
              summary: The two published methods disagree on most pairs. The profile may not suit these texts.
  - interval: 1m
    input_series:
      - series: 'paraphrased_batch_items_total'
        values: 0+10x10 1050x10
      - series: 'paraphrased_batch_item_errors_total{code="timeout"}'
        values: 0x10 873x10
    alert_rule_test:
      - {alertname: ParaphrasedBatchItemsFailing, eval_time: 9m, exp_alerts: []}
      - alertname: ParaphrasedBatchItemsFailing
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over 1% of batch items time out or fail, inside answers of 200. Send smaller batches, or add replicas.
  - interval: 1m
    input_series:
      - series: 'paraphrased_reload_ok{instance="a"}'
        values: 1x10 0x10
    alert_rule_test:
      - {alertname: ParaphrasedReloadFailed, eval_time: 9m, exp_alerts: []}
      - alertname: ParaphrasedReloadFailed
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: A replica could not load its changed profiles, exercises or keys. The log names the file.
  - interval: 1m
    input_series:
      - series: 'paraphrased_log_lines_lost_total'
        values: 0x10 5x10
    alert_rule_test:
      - {alertname: ParaphrasedLogLinesLost, eval_time: 9m, exp_alerts: []}
      - alertname: ParaphrasedLogLinesLost
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: Whatever reads a replica's log has stalled or gone.
  - interval: 1m
    input_series:
      - series: 'paraphrased_llm_calls_total{outcome="ok"}'
        values: 0+60x40
      - series: 'paraphrased_llm_calls_total{outcome="timeout"}'
        values: 0x20 30+30x19
    alert_rule_test:
      - {alertname: ParaphrasedLanguageModelFailing, eval_time: 19m, exp_alerts: []}
      - alertname: ParaphrasedLanguageModelFailing
        eval_time: 39m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Over a tenth of the second opinions that are wanted are not given, so those verdicts stay uncertain. The log says why.
  - interval: 1m
    input_series:
      - series: 'paraphrased_store_up{instance="a"}'
        values: 1x10 0x10
    alert_rule_test:
      - {alertname: ParaphrasedStoreDown, eval_time: 10m, exp_alerts: []}
      - alertname: ParaphrasedStoreDown
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations:
              summary: A replica's store is slow, full or down. Students are assessed, but answers are not recorded and teachers cannot mark.
