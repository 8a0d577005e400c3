"""What a load tester itself uses: snakepit-bot load, and k6 as its peer."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from typing import Iterator

from trial import (BUILD, HUGE_PAGES, PATIENCE_SECONDS, ROOT, SNAKEPIT, Command, Json, Program, TrialFailed, running,
                   serving)

SPECTATORS = 2000
ROOMS = 30
TICK_SECONDS = 0.15
BOT = BUILD / "bin/snakepit-bot"


@contextmanager
def beside_rooms(command: Command, **fields: object) -> Iterator[Program]:
    """Runs it on a core of its own, beside a server whose rooms of house bots open as they are watched."""
    server_core, load_core = sorted(os.sched_getaffinity(0))[:2]
    with serving(SNAKEPIT, server_core) as (_, port, folder):
        with running(command, load_core, folder / "tester", port=port, **fields) as tester:
            yield tester


def usage_of(tester: Program, seconds: float) -> Json:
    start, cpu = time.monotonic(), tester.cpu_seconds()
    time.sleep(seconds)
    snapshots = SPECTATORS * (time.monotonic() - start) / TICK_SECONDS
    return {"cpu_us_per_snapshot": 1e6 * (tester.cpu_seconds() - cpu) / snapshots,
            "resident_bytes": tester.resident_bytes()}


def watch_with_tester(seconds: float) -> Json:
    command = [*HUGE_PAGES, BOT, "load", "ws://127.0.0.1:{port}/ws", "--players", ROOMS, "--room-size", 1, "--seats", 9,
               "--house-bots", 8, "--spectators", SPECTATORS, "--seconds", 1000, "--warm-up-seconds", 2]
    with beside_rooms(command) as tester:
        tester.await_line("All have joined")
        return usage_of(tester, seconds)


def watch_with_k6(seconds: float) -> Json:
    k6 = subprocess.check_output([ROOT / "scripts/conda-program", "k6"], text=True).strip()
    command = [k6, "run", "--no-usage-report", "--quiet", "--address", "", "--env", "PORT={port}",
               "--env", f"SPECTATORS={SPECTATORS}", "--env", f"ROOMS={ROOMS}", ROOT / "tests/bench/k6/spectators.js"]
    with beside_rooms(command) as tester:
        tester.await_line("All have joined")
        time.sleep(2)
        return usage_of(tester, seconds)


def play_with_threads(threads: int, players: int, seconds: float) -> Json:
    """The server shares both cores with the tester."""
    server_core, _ = sorted(os.sched_getaffinity(0))[:2]
    with serving(SNAKEPIT, server_core) as (_, port, _):
        words = [*HUGE_PAGES, BOT, "load", f"127.0.0.1:{port}", "--players", players, "--threads", threads,
                 "--seconds", seconds, "--warm-up-seconds", 3, "--json"]
        ended = subprocess.run([str(word) for word in words], capture_output=True, timeout=PATIENCE_SECONDS)
    if ended.returncode != 0:
        raise TrialFailed(ended.stderr.decode()[-400:])
    report = json.loads(ended.stdout)
    cpu = [thread["cpu_seconds"] for thread in report["threads"]]
    return {"cpu_us_per_snapshot": 1e6 * sum(cpu) / report["snapshots"], "busiest_share": max(cpu) / sum(cpu)}
