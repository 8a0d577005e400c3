"""compose.yaml as Docker Compose reads it."""
import json
import os
from pathlib import Path

from container import Container
from image import from_image
from programs import ROOT, from_conda, require, run


def compose_servers(secrets: dict[str, str]) -> dict[str, Container]:
    command: list[str | Path] = [from_conda("docker-compose", "docker-compose"), "-f", ROOT / "docker/compose.yaml"]
    project = json.loads(run([*command, "--env-file=/dev/null", "--profile=*", "config", "--format=json"],
                             environment={"PATH": os.defpath, "SNAKEPIT_ADMIN_TOKEN": secrets["admin-token"]}))
    scrapes = (ROOT / "docker/prometheus/prometheus.yml").read_text()
    servers = {}
    for name, service in project["services"].items():
        require(service.get("read_only"), f"compose/{name} has a writable root")
        if service["image"] != "snakepit" or service.get("entrypoint"):
            continue
        # Compose leaves out a variable that has no value.
        environment = {key: value for key, value in service["environment"].items() if value is not None}
        servers[name] = container = from_image(f"compose/{name}", service.get("command"), environment)
        for secret in service.get("secrets", []):
            container.files[secret["target"]] = secrets[Path(project["secrets"][secret["source"]]["file"]).name]

        game, http = service["ports"]
        container.require_open("listen", game["target"])
        container.require_open("http", http["target"])
        require(http.get("host_ip") == "127.0.0.1", f"compose/{name} publishes HTTP to all")
        advertised = container.setting("advertise")
        require(not advertised or advertised.endswith(f":{game['published']}"), f"compose/{name} misstates its port")
        alias = (service["networks"]["default"] or {"aliases": [name]})["aliases"][0]
        require(f"[{alias}], type: A, port: {http['target']}," in scrapes, f"Prometheus misses compose/{name}")
    return servers
