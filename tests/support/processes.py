"""The built programs, run from Python as a user would run them."""

import json
import os
import re
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Callable, TypeVar

# Generous: it only ends a test that has already failed.
PATIENCE_SECONDS = 90

Found = TypeVar("Found")


def eventually(what: str, find: Callable[[], Found | None]) -> Found:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


class Program:
    def __init__(self, words: list[str], home: Path):
        self.name = " ".join(words)
        self._output, self._errors = home / "stdout", home / "stderr"
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "SNAKEPIT_"))}
        with self._output.open("wb") as output, self._errors.open("wb") as errors:
            self.process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=output, stderr=errors,
                                            env=environment | {"HOME": str(home)})

    def errors(self) -> str:
        return self._errors.read_text(errors="replace")

    def output(self) -> str:
        return self._output.read_text()

    def json_lines(self) -> list[Any]:
        """Those that are whole so far."""
        return [json.loads(line) for line in self.output().split("\n")[:-1]]

    def says(self, pattern: str) -> re.Match[str]:
        """Waits for it on standard error."""
        def find() -> re.Match[str] | None:
            ended = self.process.poll() is not None
            found = re.search(pattern, self.errors())
            assert found or not ended, f"{self.name} ended without saying {pattern!r}:\n{self.errors()}"
            return found
        return eventually(f"{pattern!r} from {self.name}", find)

    def ends_with(self, status: int) -> "Program":
        ended = self.process.wait(PATIENCE_SECONDS)
        assert ended == status, f"{self.name} ended with {ended}:\n{self.errors()}{self.output()}"
        return self

    def stop(self) -> "Program":
        self.process.terminate()
        return self.ends_with(0)


class Bench(ExitStack):
    """Starts programs, each with a home of its own, and at its end kills those that still run."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="snakepit-test-")))

    def start(self, *words: object) -> Program:
        program = Program([str(word) for word in words], Path(tempfile.mkdtemp(dir=self.folder)))
        self.callback(program.process.wait)
        self.callback(program.process.kill)
        return program

    def run(self, *words: object) -> Program:
        return self.start(*words).ends_with(0)

    def certify(self, ip: str) -> tuple[Path, Path]:
        """A certificate that is its own authority, and its key."""
        certificate, key = self.folder / "certificate.pem", self.folder / "key.pem"
        self.run("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
                 "-subj", "/CN=Test", "-addext", f"subjectAltName=IP:{ip}", "-keyout", key, "-out", certificate)
        return certificate, key
