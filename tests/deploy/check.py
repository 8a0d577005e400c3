"""Checks that the manifests and compose file are valid, and that the server runs as they would run it."""
import re
import ssl
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

from apiserver import MANIFESTS, ApiServer, api_server
from compose import compose_servers
from container import Container, Running, launched
from database import Database, database
from image import from_image, health_check
from overlay import Overlay
from programs import ROOT, Fault, require, run

# A change to the node-port overlay, and the complaint that it must bring.
BREAKAGES = [
    ("initialDelaySeconds:", "initialDelaySecond:", "initialDelaySecond"),
    ("nodePort: 30777", "nodePort: 7777", "provided port is not in the valid range"),
    ("allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true", "PodSecurity"),
    ("maxReplicas: 6", "maxReplicas: 7", "node 6 has no Service"),
    ("nodePort: 30782", "nodePort: 30792", "does not advertise"),
    ("SNAKEPIT_HOUSE_BOTS", "SNAKEPIT_GUESTS", "SNAKEPIT_GUESTS is unused"),
]


def complaint_of(action: Callable[[], object]) -> str:
    try:
        action()
    except Fault as fault:
        return str(fault)
    return "nothing"


class Checks:
    def __init__(self, programs: Path, folder: Path, postgres: Database, certificate: Path, key: Path) -> None:
        self.programs = programs
        self.postgres = postgres
        self.certificate = certificate
        run([ROOT / "docker/make-secrets", folder / "secrets"])
        # As its user would, this points the store at a database of its own.
        self.secrets = {file.name: file.read_text() for file in (folder / "secrets").iterdir()}
        self.secrets["store"] = postgres.url
        self.kubernetes_secrets = {"snakepit": self.secrets,
                                   "snakepit-tls": {"tls.crt": certificate.read_text(), "tls.key": key.read_text()}}

    def kubernetes(self, api: ApiServer) -> Iterator[str]:
        for folder in sorted(file.parent for file in MANIFESTS.glob("*/kustomization.yaml")):
            if folder.name != "base":
                self.overlay(Overlay(api, folder.name, api.render(folder)))
                yield f"kubernetes/{folder.name} is accepted, and its node runs"

        api.apply((MANIFESTS / "load-test.yaml").read_text(), "--namespace=snakepit", "--dry-run=server")
        yield "the load test's Indexed Job is accepted"

        sound = api.render(MANIFESTS / "node-port")
        for right, wrong, expected in BREAKAGES:
            complaint = complaint_of(lambda: self.overlay(Overlay(api, "broken", sound.replace(right, wrong))))
            require(expected in complaint, f"'{wrong}' should fail with '{expected}', but brought {complaint}")
            yield f"a manifest with '{wrong}' fails"

        self.outage(Overlay(api, "node-port", sound))
        yield "with no database a node is unready, is not restarted, and recovers"

    def overlay(self, overlay: Overlay) -> None:
        overlay.check_wiring()
        container = overlay.container(0, self.kubernetes_secrets)
        with launched(container, self.programs) as node:
            for kind in ("startup", "liveness", "readiness"):
                node.wait_for(overlay.probe(kind), 200)
            self.use(container, node)
            node.terminate()

    def outage(self, overlay: Overlay) -> None:
        with launched(overlay.container(0, self.kubernetes_secrets), self.programs) as node:
            node.wait_for(overlay.probe("readiness"), 200)
            self.postgres.stop()
            node.wait_for(overlay.probe("readiness"), 503)
            for kind in ("startup", "liveness"):
                require(node.get(overlay.probe(kind))[0] == 200, f"the {kind} probe fails with no database")
            self.postgres.start()
            node.wait_for(overlay.probe("readiness"), 200)
            node.terminate()

    def docker(self) -> Iterator[str]:
        with ExitStack() as stack:
            containers = [from_image("the image", None, {}), *compose_servers(self.secrets).values()]
            servers = [stack.enter_context(launched(container, self.programs)) for container in containers]
            for container, server in zip(containers, servers):
                server.wait_for("/readyz", 200)
                run(health_check(), environment=server.environment)
                self.use(container, server)
            for container, server in zip(containers, servers):
                server.terminate()
                unwell = complaint_of(lambda: run(health_check(), environment=server.environment))
                require("nothing answers" in unwell, f"the health check of a stopped server brought {unwell}")
                yield f"{container.name} runs, and its health check tells when it does"

    def use(self, container: Container, server: Running) -> None:
        if container.setting("admin-token") or container.setting("admin-token-file"):
            require(server.get("/v1/admin/bans", self.secrets["admin-token"])[0] == 200, "the admin token is refused")
        alerts = (ROOT / "docker/prometheus/alerts.yml").read_text()
        server.server.wait_until(lambda: "snakepit_store_bytes" in server.get("/metrics")[1], "the store is measured")
        metrics = re.findall(r"^\w+", server.get("/metrics")[1], re.MULTILINE)
        missing = set(re.findall(r"snakepit_\w+", alerts)) - set(metrics)
        if not container.setting("tls-cert"):
            missing.discard("snakepit_certificate_expiry_seconds")
        if container.setting("store") or container.setting("store-file"):  # A node cannot see its database's disk.
            missing -= {"snakepit_disk_bytes", "snakepit_disk_free_bytes"}
        require(not missing, f"alerts.yml names {missing}, which the server does not")
        if container.setting("tls-cert"):
            run(["openssl", "s_client", "-connect", server.address, "-CAfile", self.certificate,
                 "-verify_return_error"])
        scheme = "https" if container.setting("tls-cert") else "http"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(
            context=ssl.create_default_context(cafile=self.certificate)))
        with opener.open(f"{scheme}://{server.address}/", timeout=10) as page:
            require(b"<title>Snakepit" in page.read(), f"{container.name} does not serve the page")


def main(programs: Path) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        certificate, key = folder / "certificate.pem", folder / "key.pem"
        run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-noenc", "-days", "30", "-subj", "/CN=check",
             "-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key])
        checks = Checks(programs, folder, stack.enter_context(database()), certificate, key)
        for line in checks.docker():
            print("ok:", line, flush=True)
        for line in checks.kubernetes(stack.enter_context(api_server(folder, certificate, key))):
            print("ok:", line, flush=True)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]).resolve())
    except Fault as failure:
        sys.exit(f"FAILED: {failure}")
