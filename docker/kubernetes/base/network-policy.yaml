# Anyone may play. HTTP is for the namespace `monitoring`; the kubelet and `kubectl port-forward` need no rule.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: snakepit
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: snakepit
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: game
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
      ports:
        - port: http
