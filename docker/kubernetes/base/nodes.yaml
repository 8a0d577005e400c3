# A StatefulSet, though a node keeps no state, because each needs a lasting name for players to reach it by.
# The autoscaler sets the number of replicas.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: snakepit
spec:
  serviceName: snakepit-nodes
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: snakepit
  template:
    metadata:
      labels:
        app.kubernetes.io/name: snakepit
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9777"
    spec:
      # Or Kubernetes would turn these Services into SNAKEPIT_* variables, among the settings.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: snakepit
      containers:
        - name: server
          image: snakepit
          imagePullPolicy: IfNotPresent
          command: [snakepit-server]
          envFrom:
            - configMapRef:
                name: snakepit
          # Each overlay adds --advertise in `args`, which can name any variable, whatever its place in this list.
          env:
            - name: SNAKEPIT_NODE_ID
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: SNAKEPIT_LISTEN
              value: 0.0.0.0:7777
            - name: SNAKEPIT_HTTP
              value: 0.0.0.0:9777
            - name: SNAKEPIT_STORE_FILE
              value: /run/secrets/snakepit/store
            - name: SNAKEPIT_ADMIN_TOKEN_FILE
              value: /run/secrets/snakepit/admin-token
          ports:
            - name: game
              containerPort: 7777
            - name: http
              containerPort: 9777
          # Only readiness depends on the database. A restart would cure no outage, and would drop every player.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            # Time for a load balancer to find a new pod, before a rollout or drain has the next one hand rooms to it.
            # minReadySeconds would not do: the Parallel policy passes over it.
            initialDelaySeconds: 30
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 2
          # The first address stops sending players here before SIGTERM closes the port.
          lifecycle:
            preStop:
              exec:
                command: [sleep, "5"]
          # No CPU limit: throttling would make ticks late.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 3Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: secrets
              mountPath: /run/secrets/snakepit
              readOnly: true
      volumes:
        - name: secrets
          secret:
            secretName: snakepit
            defaultMode: 0440
