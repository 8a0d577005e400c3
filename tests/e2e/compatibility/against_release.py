"""Plays a released build against today's, each way, with a store and a profile that the release has written.

Usage: against_release.py OLD-PROGRAMS NEW-PROGRAMS. scripts/check-compatibility builds both and runs this.
"""
import json
import sys
import urllib.request
from pathlib import Path
from typing import Any

from processes import Bench, Program, eventually


class Server:
    def __init__(self, bench: Bench, programs: Path, data: Path, port: str = "0") -> None:
        self.program = bench.start(programs / "snakepit-server", "--listen", f"127.0.0.1:{port}", "--data", data,
                                   "--http", "127.0.0.1:0")
        self._http = self.program.says(r"http on (\S+)\s")[1]
        self.address = self.program.says(r"listening on (\S+)\s")[1]
        self.port = self.address.rpartition(":")[2]

    def get(self, path: str) -> Any:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self._http}{path}", timeout=10) as reply:
            return json.load(reply)

    def scores(self, name: str, bots: bool = False) -> int:
        """How many lives of this player the leaderboard has counted."""
        board = self.get(f"/v1/leaderboards/classic?bots={str(bots).lower()}")
        return sum(int(row["games"]) for row in board["standings"] if row["name"] == name)


def terminal(bench: Bench, programs: Path, profile: Path, *arguments: str) -> Program:
    """The terminal client on a pty. What it draws is the program's output."""
    on_a_pty = [sys.executable, "-c", "import pty, sys; pty.spawn(sys.argv[1:])"]
    return bench.start("env", f"XDG_CONFIG_HOME={profile}", "TERM=xterm-256color", "LANG=C.UTF-8", "LINES=40",
                       "COLUMNS=120", *on_a_pty, programs / "snakepit", *arguments)


def person_plays(bench: Bench, programs: Path, profile: Path, server: Server, room: str, *name: str) -> None:
    """Waits until Ann is in the room, which she must host, and is drawn a running game."""
    client = terminal(bench, programs, profile, server.address, "--room", room, *name)
    eventually(f"Ann in {room}", lambda: any(each["name"] == room and each["activity"] == "running"
                                             for each in server.get("/v1/rooms")["rooms"]))
    eventually("Ann's screen", lambda: room in client.output() and "Ann" in client.output())
    client.process.kill()


def bots_play(bench: Bench, programs: Path, profile: Path, server: Server) -> None:
    """A named bot finishes a life that counts, and load players stay in step."""
    bot = programs / "snakepit-bot"
    lives = server.scores("Robo", bots=True)
    bench.run("env", f"XDG_CONFIG_HOME={profile}", bot, "play", server.address, "--name", "Robo",
              "--strategy", "greedy", "--mode", "classic", "--seconds", "10")
    eventually("a life of Robo", lambda: server.scores("Robo", bots=True) > lives)
    bench.run(bot, "load", server.address, "--players", "12", "--seconds", "2",
              "--threshold", "desyncs=0", "--threshold", "disconnects=0")


def main(old: Path, new: Path) -> None:
    with Bench() as bench:
        data, profile = bench.folder / "data", bench.folder / "profile"
        server = Server(bench, old, data)
        person_plays(bench, old, profile, server, "first", "--name", "Ann")
        bots_play(bench, old, profile, server)
        print("ok: the release wrote a store and a profile", flush=True)

        person_plays(bench, new, profile, server, "second")
        bots_play(bench, new, profile, server)
        print("ok: today's clients play on the release's server, under the profile's names", flush=True)

        watcher = bench.start(old / "snakepit-bot", "watch", server.address, "--room", "live", "--mode", "wrap")
        bench.start(old / "snakepit-bot", "play", server.address, "--room", "live", "--mode", "wrap", "--name", "Stay")
        eventually("a running game", lambda: len(watcher.json_lines()) > 10)
        lives = server.scores("Robo", bots=True)
        server.program.process.kill()
        server.program.process.wait()
        bench.run(new / "snakepit-server", "check", "--data", data)
        seen = len(watcher.json_lines())
        server = Server(bench, new, data, server.port)
        eventually("the game to resume", lambda: len(watcher.json_lines()) > seen + 10)
        ticks = [line["tick"] for line in watcher.json_lines()]
        assert ticks == sorted(ticks), f"the game went back: {ticks}"
        assert server.scores("Robo", bots=True) >= lives > 0, "scores were lost"
        print("ok: today's server resumes the release's store after a crash, with its scores", flush=True)

        stranger = terminal(bench, new, bench.folder / "another", server.address, "--room", "third", "--name", "Ann")
        eventually("the refusal of a stranger", lambda: "taken" in stranger.output())
        for programs, room in ((new, "third"), (old, "fourth")):
            person_plays(bench, programs, profile, server, room)
            bots_play(bench, programs, profile, server)
        print("ok: the clients of both play on today's server, and the profile's names are still its own", flush=True)
        server.program.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
