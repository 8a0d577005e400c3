# For machines that players can reach directly. Node N is at port 3078N of the machine that runs it, and the first
# address is port 30777 of any machine that runs a node.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: snakepit
resources:
  - ../base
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
                args: [--advertise, "$(HOST_IP):3078$(POD_INDEX)"]
                env:
                  - name: HOST_IP
                    valueFrom: {fieldRef: {fieldPath: status.hostIP}}
                  - name: POD_INDEX
                    valueFrom: {fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}}
  # Local keeps each player's own address, which limits and bans go by.
  - target: {kind: Service, labelSelector: app.kubernetes.io/component=entrance}
    patch: |
      - {op: add, path: /spec/type, value: NodePort}
      - {op: add, path: /spec/externalTrafficPolicy, value: Local}
  - target: {kind: Service, name: snakepit}
    patch: "- {op: add, path: /spec/ports/0/nodePort, value: 30777}"
  - target: {kind: Service, name: snakepit-0}
    patch: "- {op: add, path: /spec/ports/0/nodePort, value: 30780}"
  - target: {kind: Service, name: snakepit-1}
    patch: "- {op: add, path: /spec/ports/0/nodePort, value: 30781}"
  - target: {kind: Service, name: snakepit-2}
    patch: "- {op: add, path: /spec/ports/0/nodePort, value: 30782}"
  - target: {kind: Service, name: snakepit-3}
    patch: "- {op: add, path: /spec/ports/0/nodePort, value: 30783}"
  - target: {kind: Service, name: snakepit-4}
    patch: "- {op: add, path: /spec/ports/0/nodePort, value: 30784}"
  - target: {kind: Service, name: snakepit-5}
    patch: "- {op: add, path: /spec/ports/0/nodePort, value: 30785}"
