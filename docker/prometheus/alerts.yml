groups:
  - name: snakepit
    rules:
      - alert: SnakepitDown
        expr: up{job="snakepit"} == 0 or absent(up{job="snakepit"})
        for: 1m
        labels: {severity: critical}
        annotations: {summary: A server does not answer.}

      # A container that has died leaves the DNS, and so never counts as down.
      - alert: SnakepitGone
        expr: last_over_time(up{job="snakepit"}[10m]) unless up{job="snakepit"}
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
