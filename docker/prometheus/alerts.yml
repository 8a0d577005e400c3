groups:
  - name: snakepit
    rules:
      # A target is a Snakepit server if it has reported as one, whatever its job is called.
      - alert: SnakepitDown
        expr: >-
          (up == 0 and on (job, instance) last_over_time(snakepit_build_info[7d]))
          or up{job="snakepit"} == 0
          or absent(snakepit_build_info)
        for: 1m
        labels: {severity: critical}
        annotations: {summary: A server does not answer.}

      # A container that has died leaves the DNS, and so never counts as down.
      - alert: SnakepitGone
        expr: last_over_time(snakepit_build_info[10m]) unless on (job, instance) up
        for: 1m
        labels: {severity: warning}
        annotations: {summary: A server is no longer listed. It has died or was taken away.}

      - alert: SnakepitTicksStopped
        expr: snakepit_healthy == 0
        for: 30s
        labels: {severity: critical}
        annotations: {summary: A tick thread is stuck. Restart the server.}

      - alert: SnakepitStoreAway
        expr: snakepit_store_failing == 1 or (snakepit_ready == 0 and snakepit_healthy == 1)
        for: 1m
        labels: {severity: critical}
        annotations: {summary: The store cannot be written. Look at the disk or the database.}

      - alert: SnakepitDiskFilling
        expr: >-
          (snakepit_disk_free_bytes < 0.1 * snakepit_disk_bytes and snakepit_disk_free_bytes < 5 * 2^30)
          or predict_linear(snakepit_disk_free_bytes[1h], 4 * 3600) < 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: The store's disk is nearly full or fills within four hours. Free some or lower replay_mb.}

      - alert: SnakepitCertificateExpiring
        expr: snakepit_certificate_expiry_seconds - time() < 14 * 86400
        labels: {severity: warning}
        annotations: {summary: The TLS certificate in use expires within 14 days. Renew the file that the server reads.}

      - alert: SnakepitTicksLate
        expr: histogram_quantile(0.99, rate(snakepit_tick_lateness_seconds_bucket[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations: {summary: One tick in a hundred is over 50 ms late. Look at CPU and commit time.}

      - alert: SnakepitNearlyFull
        expr: >-
          snakepit_connections / snakepit_connections_limit > 0.9
          or snakepit_rooms / snakepit_rooms_limit > 0.9
          or snakepit_room_memory_bytes / snakepit_room_memory_limit_bytes > 0.9
        for: 5m
        labels: {severity: warning}
        annotations: {summary: A limit is nearly reached. Raise it or add a node.}
