"""What a cluster asks of its database, and how long rooms stand still when a node goes.

The database, the nodes and the load share this machine. The database syncs to its disk, as it would in earnest.
Load players never rank, so no scores or replays are written.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

from trial import BUILD, PATIENCE_SECONDS, ROOT, WARM_UP_SECONDS, Command, Json, Program, TrialFailed

ENDINGS = {"kill -9": signal.SIGKILL, "SIGSTOP": signal.SIGSTOP, "SIGTERM": signal.SIGTERM}
# The load waits this long for a room to come back.
COMEBACK_SECONDS = 10


@contextmanager
def started(command: Command, files: Path, ending: signal.Signals = signal.SIGKILL) -> Iterator[Program]:
    output, errors = files.with_suffix(".out"), files.with_suffix(".err")
    with output.open("wb") as out, errors.open("wb") as err:
        process = subprocess.Popen([str(word) for word in command], stdout=out, stderr=err)
    try:
        yield Program(process, output, errors)
    finally:
        process.send_signal(ending)
        process.wait()


@dataclass
class Cluster:
    url: str
    database: Program
    nodes: list[Program]
    load: Program
    replica_url: str

    def table(self, sql: str) -> dict[str, int]:
        """Of a query whose columns are a name and a number."""
        lines = subprocess.check_output(["psql", "-XAtq", "-c", "SET search_path = snakepit", "-c", sql, self.url],
                                        text=True).splitlines()
        return {name: int(number) for name, number in (line.split("|") for line in lines)}

    def database_cpu_seconds(self) -> float:
        """Of the postmaster and its children, those that have ended too."""
        pid = self.database.process.pid
        ticks = 0
        for stat in Path("/proc").glob("[0-9]*/stat"):
            try:
                fields = stat.read_text().rpartition(")")[2].split()
            except OSError:
                continue
            if pid in (int(stat.parent.name), int(fields[1])):
                ticks += sum(map(int, fields[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def counters(self) -> dict[str, float]:
        return {"cpu": self.database_cpu_seconds(), "time": time.monotonic()} | self.table("""
            SELECT 'commits', n_tup_ins FROM pg_stat_user_tables WHERE relname = 'journal'
            UNION ALL SELECT 'transactions', xact_commit FROM pg_stat_database WHERE datname = current_database()
            UNION ALL SELECT 'wal', pg_current_wal_insert_lsn() - '0/0'
            UNION ALL SELECT 'rows ' || c.relname, sum(n_tup_ins + n_tup_upd + n_tup_del)
              FROM pg_class AS c JOIN pg_stat_all_tables ON relid IN (c.oid, c.reltoastrelid)
              WHERE c.relnamespace = 'snakepit'::regnamespace GROUP BY c.relname""")

    def load_report(self) -> Json:
        self.load.process.send_signal(signal.SIGINT)
        self.load.process.wait(PATIENCE_SECONDS)
        if not self.load.output.stat().st_size:
            raise self.load.failure()
        report: Json = json.loads(self.load.output.read_text())
        return report


@contextmanager
def synchronous_replica(primary_url: str, folder: Path, files: Path) -> Iterator[None]:
    subprocess.run(["pg_basebackup", "-d", primary_url, "-D", folder / "data", "-R", "-c", "fast"], check=True)
    if os.geteuid() == 0:
        subprocess.run(["chown", "-R", "nobody", folder], check=True)
    with started([ROOT / "scripts/postgres", "serve", folder], files, signal.SIGQUIT) as replica:
        replica.await_line("started streaming")
        subprocess.run(["psql", "-Xq", "-o", os.devnull, "-c", "ALTER SYSTEM SET synchronous_standby_names = '*'",
                        "-c", "SELECT pg_reload_conf()", primary_url], check=True)
        yield


@contextmanager
def cluster_in_play(programs: Path, nodes: int, players: int, room_size: int,
                    with_replica: bool = False) -> Iterator[Cluster]:
    with ExitStack() as stack:
        files = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = f"postgresql:///postgres?user=snakepit&port=5432&host={folder}"
        database = stack.enter_context(
            started([ROOT / "scripts/postgres", "serve", folder], files / "postgres", signal.SIGQUIT))
        database.await_line("ready to accept")
        replica_url = ""
        if with_replica:
            replica_folder = stack.enter_context(tempfile.TemporaryDirectory())
            stack.enter_context(synchronous_replica(url, Path(replica_folder), files / "replica"))
            replica_url, url = url.replace(folder, replica_folder), f"{url},{replica_folder}"
        servers = [stack.enter_context(started(
            [programs / "snakepit-server", "--listen", "127.0.0.1:0", "--threads", 1, "--store", url, "--node-id", i],
            files / f"node-{i}")) for i in range(nodes)]
        addresses = [server.await_line(r"joined the cluster as \d+, at ([\d.:]+)")[1] for server in servers]
        # A node that has just started ends nobody's lease, and knows nothing of those that came after it.
        time.sleep(3)
        load = stack.enter_context(started(
            [programs / "snakepit-bot", "load", addresses[0], "--players", players, "--room-size", room_size,
             "--joins-per-second", 500, "--warm-up-seconds", WARM_UP_SECONDS, "--seconds", 3600, "--json"],
            files / "load"))
        load.await_line("All have joined")
        yield Cluster(url, database, servers, load, replica_url)


def measure_writes(programs: Path, nodes: int, players: int, seconds: float) -> Json:
    with cluster_in_play(programs, nodes, players, 8) as cluster:
        before = cluster.counters()
        time.sleep(seconds)
        after = cluster.counters()
        report = cluster.load_report()
    rates = {name: (after[name] - before[name]) / (after["time"] - before["time"]) for name in after}
    rows = {name.removeprefix("rows "): rate / nodes for name, rate in rates.items() if name.startswith("rows ")}
    return {"nodes": nodes, "players": players,
            "commits/s a node": round(rates["commits"] / nodes),
            "transactions/s a node": round(rates["transactions"] / nodes),
            "row writes/s a node": round(sum(rows.values())),
            "most of them in": ", ".join(f"{name} {rate:.0f}" for name, rate in Counter(rows).most_common(3)),
            "WAL kB/s": round(rates["wal"] / 1000),
            "database CPU %": round(100 * rates["cpu"], 1),
            "p99 late ms": report["tick_late_ms"]["p99"], "missed ticks": report["missed_ticks"]}


def seconds_until(condition: Callable[[], bool]) -> float:
    start = time.monotonic()
    while not condition():
        if time.monotonic() > start + PATIENCE_SECONDS:
            raise TrialFailed("the rooms were never taken over")
        time.sleep(0.01)
    return time.monotonic() - start


def measure_failover(programs: Path, rooms: int, room_size: int, ending: str) -> Json:
    """One of three nodes goes: the one that every client first dialled."""
    with cluster_in_play(programs, 3, 3 * rooms * room_size, room_size) as cluster:
        held = cluster.table("SELECT 'rooms', count(*) FROM listings JOIN nodes ON owner = epoch WHERE id = '0'")

        def taken_over() -> bool:
            logs = "".join(node.errors.read_text() for node in cluster.nodes[1:])
            return sum(map(int, re.findall(r"took over (\d+) room", logs))) >= held["rooms"]

        cluster.nodes[0].process.send_signal(ENDINGS[ending])
        restored = seconds_until(taken_over)
        time.sleep(COMEBACK_SECONDS)
        report = cluster.load_report()
    return {"ending": ending, "rooms": held["rooms"], "restored after ms": round(1000 * restored),
            "longest gap ms": round(report["longest_gap_ms"]), "players cut off": report["disconnects"],
            "came back": report["reconnects"], "desyncs": report["desyncs"]}


def measure_database_failover(programs: Path, rooms: int, room_size: int) -> Json:
    """The primary freezes, and its replica is promoted a second later."""
    with cluster_in_play(programs, 2, 2 * rooms * room_size, room_size, with_replica=True) as cluster:
        postmaster = cluster.database.process.pid
        primary = [postmaster, *map(int, Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split())]
        try:
            for pid in primary:
                os.kill(pid, signal.SIGSTOP)
            time.sleep(1)
            subprocess.run(["psql", "-Xq", "-o", os.devnull, "-c", "SELECT pg_promote()", cluster.replica_url],
                           check=True)
            time.sleep(2 * COMEBACK_SECONDS)
            report = cluster.load_report()
        finally:
            for pid in primary:
                os.kill(pid, signal.SIGCONT)
    return {"rooms": 2 * rooms, "longest gap ms": round(report["longest_gap_ms"]),
            "players cut off": report["disconnects"], "desyncs": report["desyncs"]}


def print_table(rows: Iterator[Json]) -> None:
    for number, row in enumerate(rows):
        if number == 0:
            print(f"\n| {' | '.join(row)} |\n{'|---' * len(row)}|")
        print(f"| {' | '.join(str(value) for value in row.values())} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("scripts/bench cluster", description=__doc__,
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--only", choices=["writes", "failover", "database"], help="run one part")
    parser.add_argument("--nodes", type=int, nargs="+", default=[1, 3], help="for writes")
    parser.add_argument("--players", type=int, nargs="+", default=[500, 2000, 6000], help="in all, for writes")
    parser.add_argument("--seconds", type=float, default=30, help="of each count of writes; rooms are saved every 30")
    parser.add_argument("--rooms", type=int, default=500, help="on each node, for failover")
    parser.add_argument("--room-size", type=int, default=2, help="for failover")
    parser.add_argument("--programs", type=Path, help="a folder to take them from, in place of a release build")
    flags = parser.parse_args()
    if not flags.programs:
        subprocess.run([ROOT / "scripts/build", "snakepit-server", "snakepit-bot"], check=True)
    programs = flags.programs or BUILD / "bin"
    try:
        if flags.only in (None, "writes"):
            print_table(measure_writes(programs, nodes, players, flags.seconds)
                        for nodes in flags.nodes for players in flags.players)
        if flags.only in (None, "failover"):
            print_table(measure_failover(programs, flags.rooms, flags.room_size, ending) for ending in ENDINGS)
        if flags.only in (None, "database"):
            print_table(iter([measure_database_failover(programs, flags.rooms, flags.room_size)]))
    except TrialFailed as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
