"""The built server, run with a container's own command, variables and files."""
import os
import re
import signal
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from programs import PATIENCE_SECONDS, Daemon, daemon, require, run


@dataclass
class Container:
    name: str
    command: list[str]
    environment: dict[str, str]
    files: dict[str, str] = field(default_factory=dict)
    volumes: list[str] = field(default_factory=list)

    def setting(self, name: str) -> str:
        if f"--{name}" in self.command:
            return self.command[self.command.index(f"--{name}") + 1]
        return self.environment.get("SNAKEPIT_" + name.upper().replace("-", "_"), "")

    def require_open(self, name: str, port: object) -> None:
        require(self.setting(name) == f"0.0.0.0:{port}", f"{self.name}: --{name} is not open on port {port}")


class Running:
    def __init__(self, server: Daemon, environment: dict[str, str]) -> None:
        self.server = server
        self.address = self._logged("listening on")
        self.http = self._logged("http on")
        self.environment = environment | {"SNAKEPIT_HTTP": self.http}

    def _logged(self, marker: str) -> str:
        pattern = re.compile(marker + r" ([\d.:]+)[^\d.:]")
        self.server.wait_until(lambda: pattern.search(self.server.log()), f"the server logs '{marker}'")
        return str(pattern.findall(self.server.log())[0])

    def get(self, path: str, token: str = "") -> tuple[int, str]:
        request = urllib.request.Request(f"http://{self.http}{path}", headers={"Authorization": f"Bearer {token}"})
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
                return reply.status, reply.read().decode()
        except urllib.error.HTTPError as refusal:
            return refusal.code, refusal.read().decode()

    def wait_for(self, path: str, status: int) -> None:
        self.server.wait_until(lambda: self.get(path)[0] == status, f"{path} answers {status}")

    def terminate(self) -> None:
        self.server.process.send_signal(signal.SIGTERM)
        require(self.server.process.wait(PATIENCE_SECONDS) == 0, f"SIGTERM ended it badly:\n{self.server.log()}")


@contextmanager
def launched(container: Container, programs: Path) -> Iterator[Running]:
    """Only two things are changed: mounted paths move to a scratch folder, and ports to free ones on loopback."""
    with TemporaryDirectory() as root:
        def local(value: str) -> str:
            if value in container.files or value in container.volumes:
                return root + value
            return "127.0.0.1:0" if value in (container.setting("listen"), container.setting("http")) else value

        for path, text in container.files.items():
            Path(root + path).parent.mkdir(parents=True, exist_ok=True)
            Path(root + path).write_text(text)
        command = [local(word) for word in container.command]
        environment = {name: local(value) for name, value in container.environment.items()}
        environment |= {"PATH": f"{programs}:{os.defpath}", "HOME": "/nonexistent"}

        # The server passes over a variable that it does not know, so look for each among those that it took.
        account = run([*command, "--check-config"], environment=environment)
        require("warning" not in account, f"{container.name}: {account}")
        for name in environment:
            require(not name.startswith("SNAKEPIT_") or f"{name} = " in account, f"{container.name}: {name} is unused")

        with daemon(command, environment) as server:
            yield Running(server, environment)
