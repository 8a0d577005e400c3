# Runs the shards of one load test, a pod each. docs/load-testing.md has the steps.
apiVersion: batch/v1
kind: Job
metadata:
  name: snakepit-load
spec:
  completionMode: Indexed
  # Keep these two and the N of --shard equal.
  completions: 4
  parallelism: 4
  # A shard that ran again would run alone.
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: load
          image: snakepit
          imagePullPolicy: IfNotPresent
          # The log is then the JSON alone. `kubectl describe` shows progress and errors.
          command: [sh, -c, 'snakepit-bot load "$@" 2>/dev/termination-log', load]
          args:
            - snakepit:7777
            - --shard=$(JOB_COMPLETION_INDEX)/4
            - --start-at=$(START_AT)
            - --players=8000
            - --seconds=60
            - --threads=2
            - --threshold=missed_ticks=0
            - --json
          env:
            - name: JOB_COMPLETION_INDEX
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          # START_AT and SNAKEPIT_LOAD_TOKEN.
          envFrom:
            - secretRef:
                name: snakepit-load
          resources:
            requests: {cpu: "2", memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
