# A load balancer for the first address, and one for each node. Point DOMAIN at the Service `snakepit`, and
# snakepit-N.DOMAIN at the Service `snakepit-N`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: snakepit
resources:
  - ../base
configMapGenerator:
  - name: snakepit
    behavior: merge
    literals:
      - DOMAIN=play.example.com
      - SCHEME=http
patches:
  - target: {kind: StatefulSet, name: snakepit}
    patch: |
      - op: add
        path: /spec/template/spec/containers/0/args
        value: [--advertise, "$(SNAKEPIT_NODE_ID).$(DOMAIN):7777", --public-url, "$(SCHEME)://$(DOMAIN):7777/"]
  # Local keeps each player's own address, which limits and bans go by.
  - target: {kind: Service, labelSelector: app.kubernetes.io/component=entrance}
    patch: |
      - {op: add, path: /spec/type, value: LoadBalancer}
      - {op: add, path: /spec/externalTrafficPolicy, value: Local}
