"""A throwaway PostgreSQL that can be stopped and started again."""
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory

from programs import PATIENCE_SECONDS, ROOT, daemon


class Database:
    def __init__(self, folder: str, stack: ExitStack) -> None:
        self.url = f"postgresql:///postgres?user=snakepit&port=5432&host={folder}"
        self._folder = folder
        self._stack = stack

    def start(self) -> None:
        self._server = self._stack.enter_context(
            daemon([ROOT / "scripts/postgres", "serve", self._folder, "-c", "fsync=off"]))
        self._stack.callback(self.stop)
        self._server.wait_until(lambda: "ready to accept" in self._server.log(), "PostgreSQL is ready")

    def stop(self) -> None:
        self._server.process.send_signal(signal.SIGINT)
        self._server.process.wait(PATIENCE_SECONDS)


@contextmanager
def database() -> Iterator[Database]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        postgres = Database(folder, stack)
        postgres.start()
        yield postgres
