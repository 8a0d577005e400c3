apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: snakepit
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: snakepit}
  minReplicas: 3
  # No more than services.yaml has Services for: players could not reach the rest.
  maxReplicas: 6
  metrics:
    # Half, so that the others have room for the players of a node that fails.
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 50}
  behavior:
    # Each node that goes pauses its rooms for a moment, so they go seldom and singly.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 300}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: snakepit
spec:
  maxUnavailable: 1
  # A node that is not ready plays no room, so it need not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: snakepit
