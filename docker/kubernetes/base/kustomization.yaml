# What every overlay shares. It has no way in from outside, so apply an overlay and not this.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: snakepit
resources:
  - namespace.yaml
  - nodes.yaml
  - services.yaml
  - scaling.yaml
  - network-policy.yaml
# Any setting but a secret can go here. A change restarts the nodes one by one.
configMapGenerator:
  - name: snakepit
    literals:
      - SNAKEPIT_HOUSE_BOTS=3
      - SNAKEPIT_LOG_FORMAT=json
