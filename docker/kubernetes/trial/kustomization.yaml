# To try Snakepit on one small machine: node-port, with a PostgreSQL that has no replica and no backup.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: snakepit
resources:
  - ../node-port
  - postgres.yaml
patches:
  - target: {kind: StatefulSet, name: snakepit}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests, value: {cpu: 200m, memory: 64Mi}}
