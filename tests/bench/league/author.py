"""A player who writes bots, speaking the protocol as the editor does."""
import secrets
from typing import Any

from snakepit.v1 import league_pb2 as league, wire_pb2 as wire

from bot import prove_name
from connection import Connection


class Author:
    def __init__(self, port: int, name: str) -> None:
        self.name = name
        self._connection = Connection("127.0.0.1", port, None, "")
        prove_name(self._connection, "127.0.0.1", wire.Hello(version=1, name=name), secrets.token_bytes(32))

    def close(self) -> None:
        self._connection.close()

    def send(self, **request: Any) -> None:
        self._connection.send(wire.ClientMessage(league=league.LeagueRequest(**request).SerializeToString()))

    def reply(self) -> Any:
        while not (message := self._connection.receive()).HasField("league"):
            if message.HasField("error"):
                raise ConnectionError(message.error.message)
        return league.LeagueReply.FromString(message.league)

    def ask(self, **request: Any) -> Any:
        self.send(**request)
        return self.reply()

    def submit(self, source: str, code: str = "open") -> None:
        submitted = self.ask(submit={"league": code, "source": source.encode()}).submitted
        if not submitted.version:
            raise ValueError(submitted.trial.error.text)

    def run(self, source: str, seed: int, games: int = 1) -> Any:
        return self.ask(run={"source": source.encode(), "seed": seed, "games": games,
                             "opponents": [{"built_in": "survivor"}]}).run

    def table(self, code: str = "open") -> Any:
        return self.ask(get_league={"league": code}).league
