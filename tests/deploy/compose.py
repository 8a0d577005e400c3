"""The compose files as Docker Compose reads them."""
import json
import os
from pathlib import Path
from typing import Any

from container import Container
from image import from_image
from programs import ROOT, from_conda, require, run


def read_project(file: str, secrets: dict[str, str]) -> dict[str, Any]:
    variables = {"PATH": os.defpath, "SNAKEPIT_ADMIN_TOKEN": secrets["admin-token"],
                 "SNAKEPIT_PUBLIC_URL": "https://snake.example.org"}
    command: list[str | Path] = [from_conda("docker-compose", "docker-compose"), "-f", ROOT / file]
    return dict(json.loads(run([*command, "--env-file=/dev/null", "--profile=*", "config", "--format=json"],
                               environment=variables)))


def check_project(project: dict[str, Any], game: set[str]) -> None:
    """A plain `up` starts the game alone, its proxies lead to it, and each file that it mounts is there."""
    services = project["services"]
    started = {name for name, service in services.items() if not service.get("profiles")} - {"postgres"}
    require(started == game, f"{project['name']} starts {sorted(started)}")
    require(all(services[name].get("restart") == "unless-stopped" for name in game), "a server is not restarted")
    reached = {name for name, service in services.items()
               if "upstream" in (service.get("networks", {}).get("proxies") or {}).get("aliases", [])}
    require(reached == game, f"the proxies of {project['name']} lead to {sorted(reached)}")
    for name, service in services.items():
        files = [Path(volume["source"]) for volume in service.get("volumes", []) if volume["type"] == "bind"]
        files += [Path(build["context"], build["dockerfile"]) for build in [service.get("build")] if build]
        require(all(file.exists() for file in files), f"compose/{name} needs {files}")


def compose_servers(secrets: dict[str, str]) -> dict[str, Container]:
    servers: dict[str, Container] = {}
    for file, game in (("compose.yaml", {"server"}), ("docker/cluster.yaml", {"node1", "node2", "node3"})):
        project = read_project(file, secrets)
        check_project(project, game)
        servers |= servers_of(project, secrets)
    return servers


def servers_of(project: dict[str, Any], secrets: dict[str, str]) -> dict[str, Container]:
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
