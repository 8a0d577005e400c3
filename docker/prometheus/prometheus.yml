global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # By DNS, so that whichever of the single server and the cluster is not started does not count as down.
  - job_name: snakepit
    dns_sd_configs:
      - {names: [server], type: A, port: 9777, refresh_interval: 15s}
      - {names: [nodes], type: A, port: 9777, refresh_interval: 15s}
