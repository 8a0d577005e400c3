"""Servers on one core and their loads on another, and what each server's process used meanwhile."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Sequence

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "build" / "release"
WORK = ROOT / "build" / "bench"
PATIENCE_SECONDS = 180
LISTENING = r"listening on 127\.0\.0\.1:(\d+)\D"
# Snakes wait out a countdown before they move and turn, and Node.js compiles as it runs.
WARM_UP_SECONDS = 2
# For every load and no server: thousands of players' boards overflow the TLB.
HUGE_PAGES = ["env", "GLIBC_TUNABLES=glibc.malloc.hugetlb=1"]

Json = dict[str, Any]
Command = Sequence[object]


class TrialFailed(Exception):
    pass


@dataclass(frozen=True)
class Contender:
    """In the commands, {data}, {port}, {players} and {seconds} are filled in for each trial."""

    name: str
    server: Command
    load: Command


FLOOR = Contender("floor", [BUILD / "tests/floor_server"],
                  [BUILD / "tests/floor_load", "floor", "{port}", "{players}", "{seconds}", WARM_UP_SECONDS])
SNAKEPIT = Contender(
    "snakepit",
    [BUILD / "bin/snakepit-server", "--listen", "127.0.0.1:0", "--threads", 1, "--data", "{data}"],
    [BUILD / "bin/snakepit-bot", "load", "127.0.0.1:{port}", "--players", "{players}", "--seconds", "{seconds}",
     "--warm-up-seconds", WARM_UP_SECONDS, "--joins-per-second", 4000, "--ranked", "--json"])
WITHOUT_FSYNC = Contender("process", [*SNAKEPIT.server, "--durability", "process"], SNAKEPIT.load)
WITH_HEARTBEATS = Contender("people", SNAKEPIT.server, [*SNAKEPIT.load, "--heartbeats"])
# The floor's own load, which keeps no boards. It is for figures that the full load tester would limit.
LIGHTLY_LOADED = Contender("snakepit", SNAKEPIT.server, [FLOOR.load[0], "snakepit", *FLOOR.load[2:]])
OVER_TLS = Contender("tls", [*SNAKEPIT.server, "--tls-cert", WORK / "cert.pem", "--tls-key", WORK / "key.pem"],
                     [*SNAKEPIT.load, "--ca", WORK / "cert.pem"])
OVER_WEBSOCKET = Contender("websocket", SNAKEPIT.server,
                           [*SNAKEPIT.load[:2], "ws://127.0.0.1:{port}/ws", *SNAKEPIT.load[3:]])
# They share the load's core, and give way to it so that it measures the server and not them.
BAD_PEERS = ["nice", sys.executable, ROOT / "tests/e2e/hostile/peers.py", "{port}", "--peers", "{peers}",
             "--seconds", "{seconds}"]


def colyseus(node: str) -> Contender:
    return Contender("colyseus", [node, WORK / "colyseus/server.js"],
                     [node, WORK / "colyseus/load.js", "{port}", "{players}", "{seconds}", WARM_UP_SECONDS])


@dataclass
class Program:
    process: subprocess.Popen[bytes]
    output: Path
    errors: Path

    def failure(self) -> TrialFailed:
        return TrialFailed(f"{self.output.stem}: {self.errors.read_text().strip()[-400:] or 'it said nothing'}")

    def await_line(self, pattern: str, patience: float = PATIENCE_SECONDS) -> re.Match[str]:
        deadline = time.monotonic() + patience
        while not (found := re.search(pattern, self.errors.read_text())):
            if self.process.poll() is not None:
                raise self.failure()
            if time.monotonic() > deadline:
                raise TrialFailed(f"{self.output.stem} was not ready in {patience} s")
            time.sleep(0.02)
        return found

    def cpu_seconds(self) -> float:
        """Of all threads, from the clock that clock_getcpuclockid would name."""
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def thread_ticks(self) -> list[int]:
        """Each thread's CPU time so far, in clock ticks."""
        files = Path(f"/proc/{self.process.pid}/task").glob("*/stat")
        stats = (file.read_text().rpartition(")")[2].split() for file in files)
        return [int(stat[11]) + int(stat[12]) for stat in stats]

    def resident_bytes(self) -> int:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


@contextmanager
def running(command: Command, core: int, files: Path, **fields: object) -> Iterator[Program]:
    words = [word.format(**fields) if isinstance(word, str) else str(word) for word in command]
    output, errors = files.with_suffix(".out"), files.with_suffix(".err")
    with output.open("wb") as out, errors.open("wb") as err:
        process = subprocess.Popen(["taskset", "-c", str(core), *words], stdout=out, stderr=err)
    try:
        yield Program(process, output, errors)
    finally:
        process.kill()
        process.wait()


def watch_usage(servers: list[Program], seconds: float) -> list[Json]:
    start = time.monotonic()
    before = [(server.cpu_seconds(), server.thread_ticks()) for server in servers]
    resident: list[list[list[float]]] = [[] for _ in servers]
    while (left := start + seconds - time.monotonic()) > 0:
        time.sleep(min(left, max(1.0, seconds / 120)))
        for server, sizes in zip(servers, resident):
            sizes.append([round(time.monotonic() - start, 1), server.resident_bytes()])
    used = []
    for server, (cpu_before, ticks_before), sizes in zip(servers, before, resident):
        ticks = [after - before for before, after in zip(ticks_before, server.thread_ticks())]
        used.append({"server_cpu_share": (server.cpu_seconds() - cpu_before) / (time.monotonic() - start),
                     "resident": sizes, "busiest_thread_share": max(ticks) / max(sum(ticks), 1)})
    return used


def watch_calls(server: Program, seconds: float, core: int, files: Path) -> Json:
    counts = files.with_suffix(".counts")
    with running(["strace", "-f", "-c", "-U", "name,calls", "-S", "calls", "-o", counts, "-p", server.process.pid],
                 core, files) as strace:
        strace.await_line("attached")
        start = time.monotonic()
        time.sleep(seconds)
        strace.process.send_signal(signal.SIGINT)
        traced = time.monotonic() - start
        strace.process.wait(PATIENCE_SECONDS)
    rows = re.findall(r"^(\w+) +(\d+)$", counts.read_text(), re.MULTILINE)
    return {"calls_per_second": {name: int(calls) / traced for name, calls in rows}}


@contextmanager
def serving(contender: Contender, core: int) -> Iterator[tuple[Program, str, Path]]:
    """The server, its port, and a folder for other files."""
    with tempfile.TemporaryDirectory(dir=WORK) as name:
        folder = Path(name)
        with running(contender.server, core, folder / f"{contender.name}-server", data=folder / "data") as server:
            yield server, server.await_line(LISTENING)[1], folder


def result_of(server: Program, load: Program) -> Json:
    load.process.wait(PATIENCE_SECONDS)
    if server.process.poll() is not None:
        raise server.failure()
    if not load.output.stat().st_size:
        raise load.failure()
    result: Json = json.loads(load.output.read_text())
    if not result["snapshots"]:
        raise TrialFailed(f"{server.output.stem} sent no snapshot")
    return result


def per_player(result: Json, used: Json, idle_bytes: int) -> Json:
    connections = result["players"] + result.get("spectators", 0)
    return result | used | {
        "cpu_us_per_player_tick": 1e6 * used["server_cpu_share"] * result["seconds"] / result["snapshots"],
        "idle_bytes": idle_bytes, "kb_per_player": (used["resident"][-1][1] - idle_bytes) / 1000 / connections}


def trial(contender: Contender, players: int, seconds: float, flags: Command = (), traced: bool = False,
          join_seconds: float = PATIENCE_SECONDS, bad_peers: int = 0) -> Json:
    """The load's JSON, and what the server used: its system calls if `traced`, else its CPU and memory."""
    server_core, load_core = sorted(os.sched_getaffinity(0))[:2]
    with serving(contender, server_core) as (server, port, folder), ExitStack() as company:
        idle_bytes = server.resident_bytes()
        if bad_peers:
            peers = company.enter_context(running(BAD_PEERS, load_core, folder / "peers", port=port,
                                                  peers=bad_peers, seconds=seconds + 2 * PATIENCE_SECONDS))
            peers.await_line("Misbehaving")
        # The load runs a little longer, so that its leaving is no part of what is watched.
        with running([*HUGE_PAGES, *contender.load, *flags], load_core, folder / f"{contender.name}-load",
                     port=port, players=players, seconds=seconds + 0.3) as load:
            load.await_line("All have joined", join_seconds + WARM_UP_SECONDS)
            used = (watch_calls(server, seconds, load_core, folder / "strace") if traced
                    else watch_usage([server], seconds)[0])
            result = result_of(server, load)
        if bad_peers:
            peers.process.terminate()
            if peers.process.wait(PATIENCE_SECONDS) != 0:
                raise peers.failure()
            result["bad_peers"] = json.loads(peers.output.read_text())
    if not traced:
        return per_player(result, used, idle_bytes)
    per_second = result["snapshots"] / result["seconds"]
    calls = {call: rate / per_second for call, rate in used["calls_per_second"].items()}
    return result | {"calls_per_player_tick": calls}


def side_by_side(contenders: Sequence[Contender], players: int, seconds: float, join_spread: float = 6) -> list[Json]:
    """As trial(), but all servers share one core at the same time, and all loads the other. Whatever slows the
    machine then slows them alike, so their ratio is steady. The loads have `join_spread` seconds to wait for each
    other's players to join."""
    server_core, load_core = sorted(os.sched_getaffinity(0))[:2]
    with ExitStack() as stack:
        started = [stack.enter_context(serving(contender, server_core)) for contender in contenders]
        servers = [server for server, _, _ in started]
        idle_bytes = [server.resident_bytes() for server in servers]
        loads = [stack.enter_context(running([*HUGE_PAGES, *contender.load], load_core, folder / "load", port=port,
                                             players=players, seconds=seconds + join_spread))
                 for contender, (_, port, folder) in zip(contenders, started)]
        for load in loads:
            load.await_line("All have joined")
        used = watch_usage(servers, seconds)
        if any(load.process.poll() is not None for load in loads):
            raise TrialFailed("one load ended before the other had been measured")
        results = [result_of(server, load) for server, load in zip(servers, loads)]
    return list(map(per_player, results, used, idle_bytes))
