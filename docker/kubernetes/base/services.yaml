# For Prometheus, and for the StatefulSet's DNS names.
apiVersion: v1
kind: Service
metadata:
  name: snakepit-nodes
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: snakepit
  ports:
    - {name: http, port: 9777, targetPort: http}
---
# The first address, which players type or open in a browser. It leads to any node that is ready.
apiVersion: v1
kind: Service
metadata:
  name: snakepit
  labels:
    app.kubernetes.io/component: entrance
spec:
  selector:
    app.kubernetes.io/name: snakepit
  ports:
    - {name: game, port: 7777, targetPort: game}
---
# One for each node that the autoscaler may start. These ignore readiness: a node is sent players as soon as it has
# a lease, and keeps them while the database is away.
apiVersion: v1
kind: Service
metadata: {name: snakepit-0, labels: {app.kubernetes.io/component: entrance}}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: snakepit-0}
  ports: [{name: game, port: 7777, targetPort: game}]
---
apiVersion: v1
kind: Service
metadata: {name: snakepit-1, labels: {app.kubernetes.io/component: entrance}}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: snakepit-1}
  ports: [{name: game, port: 7777, targetPort: game}]
---
apiVersion: v1
kind: Service
metadata: {name: snakepit-2, labels: {app.kubernetes.io/component: entrance}}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: snakepit-2}
  ports: [{name: game, port: 7777, targetPort: game}]
---
apiVersion: v1
kind: Service
metadata: {name: snakepit-3, labels: {app.kubernetes.io/component: entrance}}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: snakepit-3}
  ports: [{name: game, port: 7777, targetPort: game}]
---
apiVersion: v1
kind: Service
metadata: {name: snakepit-4, labels: {app.kubernetes.io/component: entrance}}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: snakepit-4}
  ports: [{name: game, port: 7777, targetPort: game}]
---
apiVersion: v1
kind: Service
metadata: {name: snakepit-5, labels: {app.kubernetes.io/component: entrance}}
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: snakepit-5}
  ports: [{name: game, port: 7777, targetPort: game}]
