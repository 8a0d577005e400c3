"""A real kube-apiserver and etcd on loopback. With no kubelet and no controllers, it judges and runs nothing."""
import json
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from programs import ROOT, daemon, free_ports, from_conda, run

VERSION = "1.34.3"
MANIFESTS = ROOT / "docker/kubernetes"


class ApiServer:
    def __init__(self, kubectl: list[str]) -> None:
        self.kubectl = kubectl

    def render(self, overlay: Path) -> str:
        return run([*self.kubectl, "kustomize", overlay])

    def apply(self, manifests: str, *flags: str) -> Any:
        """The objects as the server would store them. A warning, such as Pod Security's, is a Fault too."""
        strictly = ["--server-side", "--validate=strict", "--warnings-as-errors"]
        return json.loads(run([*self.kubectl, "apply", *strictly, *flags, "-o", "json", "-f", "-"], manifests))

    def replace(self, manifests: str) -> Any:
        """Not a dry run, which would pass a node port that is out of range or used twice."""
        run([*self.kubectl, "delete", "statefulsets,services", "--all", "--namespace=snakepit", "--wait=false"])
        return self.apply(manifests)


@contextmanager
def api_server(folder: Path, certificate: Path, key: Path) -> Iterator[ApiServer]:
    port, etcd_port, peer_port = free_ports(3)
    etcd_url, peer_url = f"http://127.0.0.1:{etcd_port}", f"http://127.0.0.1:{peer_port}"
    token = secrets.token_hex()
    (folder / "tokens").write_text(f"{token},check,check,system:masters\n")
    etcd = [from_conda("etcd", "etcd"), f"--data-dir={folder}/etcd", f"--listen-client-urls={etcd_url}",
            f"--advertise-client-urls={etcd_url}", f"--listen-peer-urls={peer_url}",
            f"--initial-advertise-peer-urls={peer_url}", f"--initial-cluster=default={peer_url}"]
    server = [from_conda(f"kubernetes-server={VERSION}", "kube-apiserver"), f"--etcd-servers={etcd_url}",
              "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
              f"--secure-port={port}", f"--tls-cert-file={certificate}", f"--tls-private-key-file={key}",
              f"--token-auth-file={folder}/tokens", "--authorization-mode=RBAC", "--service-account-issuer=check",
              f"--service-account-key-file={key}", f"--service-account-signing-key-file={key}",
              "--service-cluster-ip-range=192.0.2.0/24"]
    # Nothing of the user's own kubeconfig is read, so no real cluster can be reached.
    kubectl = [from_conda(f"kubernetes-client={VERSION}", "kubectl"), "--kubeconfig=/dev/null",
               f"--server=https://127.0.0.1:{port}", f"--certificate-authority={certificate}", f"--token={token}",
               f"--cache-dir={folder}/cache"]

    with daemon(etcd), daemon(server) as running:
        ask = [*kubectl, "get", "--raw=/readyz"]
        running.wait_until(lambda: subprocess.run(ask, capture_output=True).returncode == 0, "the API server is ready")
        api = ApiServer(kubectl)
        api.apply((MANIFESTS / "base/namespace.yaml").read_text())
        run([*kubectl, "create", "serviceaccount", "default", "--namespace=snakepit"])
        yield api
