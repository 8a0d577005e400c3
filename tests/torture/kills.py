"""Kills real servers in play, and checks from spectators that no tick that they saw was undone."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from processes import Bench, Program, eventually
from simulations import ROOT, build

SERVERS_AT_ONCE = 8
ROOMS = [("--mode", "maze", "--map", "gates"), ("--mode", "duel", "--teams", 2),
         ("--mode", "constrictor", "--heat-size", 2), ("--cup", "wrap,naga", "--match-seconds", 3)]


def last_tick(spectator: Program) -> int:
    return max((int(board["tick"]) for board in spectator.json_lines()[-1:]), default=0)


def kill_repeatedly(programs: Path, number: int, kills: int) -> int:
    """Returns the ticks that were seen."""
    with Bench() as bench:
        def serve(address: str) -> Program:
            return bench.start(programs / "snakepit-server", "--listen", address, "--data", bench.folder / "data")

        server = serve("127.0.0.1:0")
        address = server.says(r"listening on (\S+)\s")[1]
        room = (address, "--room", "pit", "--tick-ms", 40, "--house-bots", 2, *ROOMS[number % len(ROOMS)])
        bench.start(programs / "snakepit-bot", "play", *room, "--count", 2).says("plays in room")
        spectator = bench.start(programs / "snakepit-bot", "watch", *room)
        for _ in range(kills):
            seen = last_tick(spectator)
            eventually("play to go on", lambda: last_tick(spectator) > seen + 3)
            time.sleep(random.uniform(0, 0.5))
            server.process.kill()
            server.process.wait()
            server = serve(address)
            server.says("restored 1 rooms")
        seen = last_tick(spectator)
        eventually("play to go on", lambda: last_tick(spectator) > seen + 3)
        assert "went back" not in spectator.errors(), spectator.errors()
        server.stop()
        bench.run(programs / "snakepit-server", "check", "--data", bench.folder / "data")
        ticks = len(spectator.json_lines())
    return ticks


def kill_real_servers(kills: int) -> bool:
    programs = build(ROOT, "snakepit-server", "snakepit-bot") / "bin"
    shares = [len(range(number, kills, SERVERS_AT_ONCE)) for number in range(SERVERS_AT_ONCE)]
    with ThreadPoolExecutor(SERVERS_AT_ONCE) as pool:
        ticks = sum(pool.map(lambda number: kill_repeatedly(programs, number, shares[number]), range(SERVERS_AT_ONCE)))
    print(f"{kills} kills: none of the {ticks} ticks that were seen was undone, and every store checks out")
    return True
