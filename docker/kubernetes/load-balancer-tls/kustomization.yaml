# As load-balancer, with the certificate for DOMAIN that is in the Secret `snakepit-tls`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: snakepit
resources:
  - ../load-balancer
configMapGenerator:
  - name: snakepit
    behavior: merge
    literals:
      - SCHEME=https
patches:
  - patch: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: snakepit, namespace: snakepit}
      spec:
        template:
          spec:
            containers:
              - name: server
                env:
                  - {name: SNAKEPIT_TLS_CERT, value: /run/secrets/tls/tls.crt}
                  - {name: SNAKEPIT_TLS_KEY, value: /run/secrets/tls/tls.key}
                volumeMounts:
                  - {name: tls, mountPath: /run/secrets/tls, readOnly: true}
            volumes:
              - name: tls
                secret: {secretName: snakepit-tls, defaultMode: 0440}
