"""compose.yaml as Docker Compose reads it."""
import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from container import Container
from image import from_image
from programs import ROOT, from_conda, require, run


def check_proxies(services: dict[str, Any]) -> None:
    """Each proxy leads to one game: the single server, or all of the cluster's nodes."""
    nodes = {"node1", "node2", "node3"}
    for proxy, game in (("https", {"server"}), ("ssh", {"server"}), ("cluster-https", nodes), ("cluster-ssh", nodes)):
        service = services[proxy]
        upstream = urlsplit(service["command"][0]).hostname if service.get("command") \
            else service["environment"]["UPSTREAM"]
        reached = {name for name, each in services.items()
                   if upstream in (each.get("networks", {}).get("proxies") or {}).get("aliases", [])}
        require(reached == game, f"compose/{proxy} leads to {sorted(reached)}")


def compose_servers(secrets: dict[str, str]) -> dict[str, Container]:
    command: list[str | Path] = [from_conda("docker-compose", "docker-compose"), "-f", ROOT / "docker/compose.yaml"]
    variables = {"PATH": os.defpath, "SNAKEPIT_ADMIN_TOKEN": secrets["admin-token"],
                 "SNAKEPIT_PUBLIC_URL": "https://snake.example.org"}
    project = json.loads(run([*command, "--env-file=/dev/null", "--profile=*", "config", "--format=json"],
                             environment=variables))
    check_proxies(project["services"])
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
