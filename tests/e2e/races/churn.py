"""Churns servers that were built with ThreadSanitizer, on four tick threads, and fails on any report.

Usage, as in scripts/races: scripts/postgres run churn.py SERVER BOT SECONDS
"""

import json
import os
import re
import signal
import sys
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from processes import PATIENCE_SECONDS, Bench, Program, eventually

SERVER, BOT, SECONDS = sys.argv[1], sys.argv[2], float(sys.argv[3])
PEERS = Path(__file__).parents[1] / "hostile/peers.py"
TOKEN = "the admin token of the test"

SCENARIO = """
players = 32
room_size = 4
spectators = 16
slow_readers = 2
churn_per_second = 10
[room]
tick_ms = 50
house_bots = 1
"""

ORDERS = [("kick", {"player": "Pest-1"}), ("close-room", {"room": "pests"}), ("ban", {"player": "Pest-2"}),
          ("unban", {"player": "Pest-2"}), ("release-name", {"player": "Pest-3"}),
          ("ban", {"address": "192.0.2.9"}), ("unban", {"address": "192.0.2.9"}),
          ("remove-score", {"player": "Pest-1", "mode": "classic", "bots": True})]
PAGES = ["metrics", "healthz", "readyz", "v1/rooms", "v1/leaderboards/classic?bots=true", "v1/admin/bans"]


class Node:
    def __init__(self, bench: Bench, *flags: object):
        # ThreadSanitizer 14 cannot lay out its memory if addresses are as random as newer kernels make them.
        self.program = bench.start("setarch", "--addr-no-randomize", SERVER, "--listen", "127.0.0.1:0", "--threads", 4,
                                   "--http", "127.0.0.1:0", "--admin-token", TOKEN, "--log-level", "debug", *flags)
        bench.callback(self.check)
        self.address = self.program.says(r"listening on (\S+)\s")[1]
        self.http = self.program.says(r"http on (\S+)\s")[1]
        eventually("the node to be ready", lambda: self.fetch("readyz") is not None)

    def fetch(self, path: str, body: object = None) -> str | None:
        """Nothing if it is unavailable, which a slow server may be."""
        request = Request(f"http://{self.http}/{path}", json.dumps(body).encode() if body else None,
                          {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"})
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS) as reply:
                return str(reply.read().decode())
        except HTTPError as error:
            assert error.code == 503, f"{path}: {error}"
            return None

    def check(self) -> None:
        reports = re.findall(r"^WARNING: ThreadSanitizer.*?^SUMMARY: .*?$", self.program.errors(), re.M | re.S)
        assert not reports, "\n\n".join(reports)


def pester(bench: Bench, nodes: list[Node], access: tuple[object, ...], done: Counter[str]) -> None:
    """Players who claim names, score and vanish without a word, while an operator watches and gives orders."""
    deadline, turns = time.monotonic() + SECONDS, cycle(nodes)
    while time.monotonic() < deadline or not done["orders that took effect"]:
        assert time.monotonic() < deadline + PATIENCE_SECONDS, "no order took effect"
        pests = bench.start(BOT, "play", next(turns).address, *access, "--room", "pests", "--tick-ms", 20,
                            "--name", f"Pest{done['rounds']}", "--count", 3, "--strategy", "greedy", "--width", 8)
        eventually("a seat or a refusal", pests.errors)
        for verb, body in ORDERS:
            node = next(turns)
            named = json.loads(json.dumps(body).replace("Pest-", f"Pest{done['rounds']}-"))
            done["orders that took effect"] += "true" in (node.fetch(f"v1/admin/{verb}", named) or "")
            done["pages"] += sum(node.fetch(page) is not None for page in PAGES)
            node.program.process.send_signal(signal.SIGHUP)
            time.sleep(0.05)
        pests.process.kill()
        done["rounds"] += 1


def churn(name: str, *stores: tuple[object, ...]) -> None:
    done: Counter[str] = Counter()
    with Bench() as bench:
        certificate, key = bench.certify("127.0.0.1")
        access = ("--ca", certificate)
        nodes = [Node(bench, "--tls-cert", certificate, "--tls-key", key, *store) for store in stores]
        scenario = bench.folder / "churn.toml"
        scenario.write_text(SCENARIO)
        load = bench.start(BOT, "load", nodes[0].address, *access, "--scenario", scenario, "--seconds", 2000, "--json")
        load.says("All have joined")
        peers = bench.start(sys.executable, PEERS, nodes[-1].address.split(":")[1], "--peers", 8, *access,
                            "--seconds", 2000)
        pester(bench, nodes, access, done)
        # Each stops while it is busy, and in a cluster the first hands its rooms to the second.
        for node in nodes:
            node.program.stop()
            time.sleep(1)
        figures = figures_of(load)
        assert figures["joins"] > 0 and figures["snapshots"] > 0 and figures["desyncs"] == 0, figures
        bad_peers = sum(json.loads(peers.stop().output()).get(manner, 0) for manner in ("garbage", "flood"))
    print(f"{name}: no race in {figures['joins']} joins, {figures['snapshots']} snapshots, {bad_peers} bad peers, "
          f"{done['orders that took effect']} orders, {done['pages']} pages and {done['rounds'] * len(ORDERS)} SIGHUPs")


def figures_of(load: Program) -> dict[str, int]:
    load.process.send_signal(signal.SIGINT)
    load.process.wait(PATIENCE_SECONDS)
    return dict(json.loads(load.output()))


if __name__ == "__main__":
    assert b"__tsan_init" in Path(SERVER).read_bytes(), f"{SERVER} was not built with ThreadSanitizer"
    churn("One host", ())
    shared = ("--store", os.environ["SNAKEPIT_TEST_POSTGRES"])
    churn("A cluster of two", shared, shared)
