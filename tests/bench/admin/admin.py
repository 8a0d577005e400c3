"""Whether the operator's open page and an erase cost players a tick. One load runs throughout, and the server's own
counts of its ticks are compared between a quiet period, one with the page open, and one with erasing as well."""

import argparse
import json
import re
import sqlite3
import time
import urllib.request
from contextlib import closing
from pathlib import Path
from typing import Any

from processes import Bench, Program, eventually

TOKEN = "bench"
POLL_SECONDS = 3  # As the page asks.
PAGE = ["overview", "bans", "players?q=&limit=100&offline=true", "players?q=p9&limit=100&offline=true", "rooms"]

FILL = """
WITH RECURSIVE n (i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n WHERE i < {stored} + 99)
INSERT INTO players SELECT i, 'p' || i, 'p' || i, 0, 0 FROM n;
INSERT INTO standings (mode, bots, player, best, best_at)
SELECT 'classic', 0, id, 10 + 10 * (id * 7919 % 5000), id * 104729 % 1000003 FROM players WHERE name LIKE 'p%';
"""


class Server:
    def __init__(self, bench: Bench, programs: Path, threads: int):
        self.program = bench.start(programs / "snakepit-server", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
                                   "--data", bench.folder / "data", "--admin-token", TOKEN, "--threads", threads)
        self.address = self.program.says(r"listening on (\S+)")[1]
        self.http = self.program.says(r"http on (\S+)")[1]
        self.slowest = 0.0

    def fetch(self, path: str, body: object = None) -> str:
        request = urllib.request.Request(f"http://{self.http}/{path}", json.dumps(body).encode() if body else None,
                                         {"Authorization": f"Bearer {TOKEN}"})
        started = time.monotonic()
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            text: str = response.read().decode()
        self.slowest = max(self.slowest, time.monotonic() - started)
        return text

    def admin(self, route: str, body: object = None) -> Any:
        return json.loads(self.fetch(f"v1/admin/{route}", body))

    def metrics(self) -> dict[str, float]:
        series = re.findall(r"^snakepit_(\S+) (\S+)$", self.fetch("metrics"), re.M)
        return {name: float(value) for name, value in series}


def fill(bench: Bench, programs: Path, arguments: argparse.Namespace) -> list[str]:
    """Stores the players, and lets named bots play rounds. Returns names that are in others' replays."""
    server = Server(bench, programs, 1)
    bench.run(programs / "snakepit-bot", "load", server.address, "--ranked", "--mode", "duel", "--tick-ms", 30,
              "--players", min(arguments.players, 400), "--seconds", arguments.seconds)
    names = [row["player"] for row in server.admin("replays")["replays"] if row["player"]]
    server.program.stop()
    with closing(sqlite3.connect(bench.folder / "data/snakepit.db")) as database:
        # As the server builds its ranks, which would otherwise take it hours to catch up with.
        ranks = (Path(__file__).parents[3] / "server/store/sql/ranks.cpp").read_text()
        rebuild = re.search(r'kRebuildRanksScript = R"sql\((.*?)\)sql"', ranks, re.S)
        assert rebuild, "the script that builds the ranks has moved"
        database.executescript(f"BEGIN; {FILL.format(stored=arguments.stored)} {rebuild[1]}; COMMIT")
    return list(dict.fromkeys(names))


def measure(label: str, server: Server, load: Program, seconds: float, routes: list[str], erase: list[str]) -> None:
    before, server.slowest = server.metrics(), 0
    end = time.monotonic() + seconds
    for name in erase:
        assert server.admin("erase", {"player": name})["changed"]
    while time.monotonic() < end or (erase and server.admin("overview")["names_being_hidden"] > 0):
        for route in routes:
            server.admin(route)
        time.sleep(POLL_SECONDS)
    after = server.metrics()
    assert load.process.poll() is None, f"the load ended early:\n{load.errors()}"
    grown = {name: after[name] - before[name] for name in before}
    ticks = grown["tick_lateness_seconds_count"]
    late = {bound: ticks - grown[f'tick_lateness_seconds_bucket{{le="{bound}"}}'] for bound in ("0.02", "0.15")}
    print(f"{label:<16}{after['players']:>8.0f}{ticks:>9.0f}{grown['ticks_skipped_total']:>9.0f}"
          f"{1000 * grown['tick_lateness_seconds_sum'] / ticks:>9.2f}{late['0.02']:>9.0f}{late['0.15']:>9.0f}"
          f"{1000 * server.slowest:>12.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--stored", type=int, default=1_000_000)
    parser.add_argument("--seconds", type=int, default=30, help="of each period")
    parser.add_argument("--threads", type=int, default=1)
    arguments = parser.parse_args()
    with Bench() as bench:
        names = fill(bench, arguments.programs, arguments)
        assert names, "no round was won, so no name is in a replay"
        server = Server(bench, arguments.programs, arguments.threads)
        load = bench.start(arguments.programs / "snakepit-bot", "load", server.address, "--players", arguments.players,
                           "--seconds", 3 * arguments.seconds + 600)
        eventually("everyone to join", lambda: bool(server.metrics()["players"] >= arguments.players))
        store = server.admin("overview")["store"]
        print(f"{store['players']} players stored, {store['kinds'][0]['count']} replays, {store['bytes'] >> 20} MiB")
        print(f"{'':<16}{'players':>8}{'ticks':>9}{'skipped':>9}{'mean ms':>9}{'>20 ms':>9}{'>150 ms':>9}"
              f"{'request ms':>12}")
        time.sleep(POLL_SECONDS)
        measure("quiet", server, load, arguments.seconds, [], [])
        measure("page open", server, load, arguments.seconds, PAGE, [])
        measure("page and erase", server, load, arguments.seconds, PAGE, [*names[:3], "p100"])


if __name__ == "__main__":
    main()
