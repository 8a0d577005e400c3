# Each alert is silent while all is well, for ten minutes, and has fired ten minutes after that ends.
rule_files: [../../docker/prometheus/alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="pods", instance="a"}', values: 1x10 0x10}
      - {series: 'snakepit_build_info{job="pods", instance="a"}', values: 1x10 stale}
      - {series: 'up{job="pods", instance="another program"}', values: 0x21}
      - {series: 'up{job="pods", instance="h"}', values: 1x21}
      - {series: 'snakepit_build_info{job="pods", instance="h"}', values: 1x21}
      - {series: 'snakepit_certificate_expiry_seconds{instance="h"}', values: 1210500x21}
      - {series: 'snakepit_build_info{job="snakepit", instance="g"}', values: 1x14 stale}
      - {series: 'up{job="snakepit", instance="g"}', values: 1x14 stale}
      - {series: 'snakepit_healthy{instance="b"}', values: 1x10 0x10}
      - {series: 'snakepit_ready{instance="b"}', values: 1x10 0x10}
      - {series: 'snakepit_healthy{instance="c"}', values: 1x21}
      - {series: 'snakepit_ready{instance="c"}', values: 1x10 0x10}
      - {series: 'snakepit_store_failing{instance="d"}', values: 0x10 1x10}
      - {series: 'snakepit_tick_lateness_seconds_bucket{instance="e", le="0.05"}', values: 0+100x10 1090+90x10}
      - {series: 'snakepit_tick_lateness_seconds_bucket{instance="e", le="0.1"}', values: 0+100x21}
      - {series: 'snakepit_tick_lateness_seconds_bucket{instance="e", le="+Inf"}', values: 0+100x21}
      - {series: 'snakepit_rooms{instance="f"}', values: 90x10 91x10}
      - {series: 'snakepit_rooms_limit{instance="f"}', values: 100x21}
      - {series: 'snakepit_disk_free_bytes{instance="nearly full"}', values: 1001x10 999x10}
      - {series: 'snakepit_disk_bytes{instance="nearly full"}', values: 10000x21}
      - {series: 'snakepit_disk_free_bytes{instance="filling"}', values: 9000x10 8500-500x10}
      - {series: 'snakepit_disk_bytes{instance="filling"}', values: 10000x21}
      - {series: 'snakepit_disk_free_bytes{instance="large"}', values: 5e10x21}
      - {series: 'snakepit_disk_bytes{instance="large"}', values: 1e12x21}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 10m, exp_samples: []}
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="SnakepitDown", instance="a"}', value: 1}
          - {labels: '{alertname="SnakepitGone", instance="g"}', value: 1}
          - {labels: '{alertname="SnakepitTicksStopped", instance="b"}', value: 1}
          - {labels: '{alertname="SnakepitStoreAway", instance="c"}', value: 1}
          - {labels: '{alertname="SnakepitStoreAway", instance="d"}', value: 1}
          - {labels: '{alertname="SnakepitDiskFilling", instance="nearly full"}', value: 1}
          - {labels: '{alertname="SnakepitDiskFilling", instance="filling"}', value: 1}
          - {labels: '{alertname="SnakepitCertificateExpiring", instance="h"}', value: 1}
          - {labels: '{alertname="SnakepitTicksLate", instance="e"}', value: 1}
          - {labels: '{alertname="SnakepitNearlyFull", instance="f"}', value: 1}
