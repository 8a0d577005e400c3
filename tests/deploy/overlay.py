"""One overlay as the API server took it, and what a kubelet would make of its pods."""
import json
import re
from typing import Any

from apiserver import ApiServer
from container import Container
from image import from_image, instruction
from programs import require

MACHINE = "127.0.0.1"


class Overlay:
    def __init__(self, api: ApiServer, name: str, manifests: str) -> None:
        self.name = name
        self._objects = api.replace(manifests)["items"]
        self._pod = self._one("StatefulSet", "snakepit")["spec"]["template"]
        self._server = self._pod["spec"]["containers"][0]
        # Pod Security only warns of a StatefulSet. It is the pods that it admits or refuses.
        for workload in self._all("StatefulSet"):
            spec = workload["spec"]["template"]["spec"]
            claims = [{"name": claim["metadata"]["name"], "persistentVolumeClaim": {"claimName": "claim"}}
                      for claim in workload["spec"].get("volumeClaimTemplates", [])]
            api.apply(json.dumps({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a", "namespace": "snakepit"},
                                  "spec": spec | {"volumes": spec["volumes"] + claims}}), "--dry-run=server")

    def probe(self, kind: str) -> str:
        request = self._server[kind + "Probe"]["httpGet"]
        self.container(0).require_open("http", self._port(request["port"]))
        return str(request["path"])

    def container(self, index: int, secrets: dict[str, dict[str, str]] | None = None) -> Container:
        fields = {"metadata.name": f"snakepit-{index}", "status.hostIP": MACHINE}
        fields |= {f"metadata.labels['{key}']": value for key, value in self._labels(index).items()}
        environment: dict[str, str] = {}
        for source in self._server["envFrom"]:
            environment |= self._one("ConfigMap", source["configMapRef"]["name"])["data"]
        for entry in self._server["env"]:
            environment[entry["name"]] = entry.get("value") or fields[entry["valueFrom"]["fieldRef"]["fieldPath"]]
        command = [re.sub(r"\$\((\w+)\)", lambda name: environment[str(name[1])], word)
                   for word in self._server["command"] + self._server["args"]]
        container = from_image(f"{self.name}/snakepit-{index}", command, environment)
        if secrets:
            container.files |= self._files(secrets)
        return container

    def check_wiring(self) -> None:
        """Each node that may be started is the one node behind the address that it advertises."""
        context = self._pod["spec"]["securityContext"]
        require(f"{context['runAsUser']}:{context['runAsGroup']}" == instruction("USER"), "the image has another user")
        nodes = range(self._one("HorizontalPodAutoscaler", "snakepit")["spec"]["maxReplicas"])
        first = self._one("Service", "snakepit")
        require(self._selected(first, nodes) == list(nodes), "the first address misses a node")
        self._outer_port(first)
        for index in nodes:
            own = [service for service in self._all("Service") if self._selected(service, nodes) == [index]]
            require(len(own) == 1, f"{self.name}: node {index} has no Service of its own")
            require(own[0]["spec"].get("publishNotReadyAddresses"), f"{self.name}: an outage cuts node {index} off")
            container = self.container(index)
            named = f"{own[0]['metadata']['name']}.{container.environment.get('DOMAIN')}"
            address = f"{MACHINE if own[0]['spec']['type'] == 'NodePort' else named}:{self._outer_port(own[0])}"
            require(container.setting("advertise") == address, f"{container.name} does not advertise {address}")

    def _outer_port(self, service: Any) -> int:
        spec, port = service["spec"], service["spec"]["ports"][0]
        require(spec.get("externalTrafficPolicy") == "Local", f"{service['metadata']['name']} hides players' addresses")
        self.container(0).require_open("listen", self._port(port["targetPort"]))
        return int(port["nodePort" if spec["type"] == "NodePort" else "port"])

    def _selected(self, service: Any, nodes: range) -> list[int]:
        return [index for index in nodes if service["spec"]["selector"].items() <= self._labels(index).items()]

    def _labels(self, index: int) -> dict[str, str]:
        return dict(self._pod["metadata"]["labels"]) | {"statefulset.kubernetes.io/pod-name": f"snakepit-{index}",
                                                        "apps.kubernetes.io/pod-index": str(index)}

    def _files(self, secrets: dict[str, dict[str, str]]) -> dict[str, str]:
        volumes = {volume["name"]: volume["secret"] for volume in self._pod["spec"]["volumes"]}
        files: dict[str, str] = {}
        for mount in self._server["volumeMounts"]:
            volume = volumes[mount["name"]]
            require("items" not in volume, f"{self.name}: a key added to {volume['secretName']} would not be mounted")
            files |= {f"{mount['mountPath']}/{key}": text for key, text in secrets[volume["secretName"]].items()}
        return files

    def _port(self, name: str) -> int:
        return int({port["name"]: port["containerPort"] for port in self._server["ports"]}[name])

    def _all(self, kind: str) -> list[Any]:
        return [each for each in self._objects if each["kind"] == kind]

    def _one(self, kind: str, name: str) -> Any:
        return {each["metadata"]["name"]: each for each in self._all(kind)}[name]
