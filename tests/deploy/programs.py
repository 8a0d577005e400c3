"""Running other programs, and saying what went wrong."""
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 120

Command = Sequence[str | Path]


class Fault(Exception):
    """A check has failed."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Fault(complaint)


def run(command: Command, given: str = "", environment: Mapping[str, str] | None = None) -> str:
    result = subprocess.run(command, input=given, env=environment, capture_output=True, text=True, timeout=600)
    require(result.returncode == 0, f"{Path(command[0]).name} failed: {result.stderr or result.stdout}")
    return result.stdout


def from_conda(package: str, program: str) -> str:
    return run([ROOT / "scripts/conda-program", package, program]).strip()


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        ports = [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]
    return ports


class Daemon:
    def __init__(self, process: "subprocess.Popen[bytes]", log: Path) -> None:
        self.process = process
        self._log = log

    def log(self) -> str:
        return self._log.read_text()

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        limit = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if self.process.poll() is not None or time.monotonic() > limit:
                raise Fault(f"It never came to pass that {what}:\n{self.log()[-2000:]}")
            time.sleep(0.1)


@contextmanager
def daemon(command: Command, environment: Mapping[str, str] | None = None) -> Iterator[Daemon]:
    with tempfile.NamedTemporaryFile() as log:
        with subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log) as process:
            try:
                yield Daemon(process, Path(log.name))
            finally:
                process.kill()
