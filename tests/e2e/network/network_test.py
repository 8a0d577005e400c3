"""The built programs across the hosts of in-namespaces. The first argument is the folder that they are in."""

import json
import os
import sqlite3
import sys
import time
import unittest
from contextlib import closing
from itertools import dropwhile
from operator import not_
from pathlib import Path
from typing import Any

from processes import Bench, Program, eventually

BIN = Path(sys.argv.pop(1))
PARTITION_SECONDS = 10


class OnHosts(unittest.TestCase):
    host: str
    server_ip: str

    def setUp(self) -> None:
        self.bench = Bench()
        self.addCleanup(self.bench.close)

    def serve(self, *flags: object) -> None:
        self.server = self.bench.start(BIN / "snakepit-server", "--listen", f"{self.server_ip}:0",
                                       "--data", self.bench.folder / "data", *flags)
        self.address = self.server.says(r"listening on (\S+)\s")[1]

    def bot(self, command: str, *flags: object) -> Program:
        return self.bench.start("ip", "netns", "exec", self.host, BIN / "snakepit-bot", command, self.address, *flags)


def snakes_named(name: str, boards: list[Any]) -> list[Any]:
    return [snake for board in boards for snake in board["snakes"] if snake["name"] == name]


class BadLink(OnHosts):
    host, server_ip = "far", "192.0.2.1"

    def nft(self, *words: str) -> list[str]:
        return [self.bench.run(*there, "nft", *words).output() for there in ((), ("ip", "netns", "exec", self.host))]

    def test_play_stays_in_step_and_resumes_after_a_partition(self) -> None:
        self.serve()
        # With the server's own host in it, the room plays on through the partition.
        room = ("--room", "pit", "--mode", "wrap", "--width", 60, "--height", 40, "--tick-ms", 300)
        self.bench.start(BIN / "snakepit-bot", "play", self.address, *room, "--name", "Home").says("plays in room")
        home = self.bench.start(BIN / "snakepit-bot", "watch", self.address, *room)
        player, spectator = self.bot("play", *room, "--name", "Far"), self.bot("watch", *room)
        load = self.bot("load", "--players", 16, "--tick-ms", 100, "--seconds", 5, "--json")
        figures = json.loads(load.ends_with(0).output())
        self.assertEqual((figures["desyncs"], figures["disconnects"]), (0, 0))
        self.assertGreater(figures["turn_latency_ms"]["p50"], 160, "turns must take effect, a round trip later")
        self.assertGreater(figures["round_trip_ms"], 160)
        self.assertTrue(any("packets 0" not in counter for counter in self.nft("list counter ip link lost")))
        eventually("the far player", lambda: snakes_named("Far", spectator.json_lines()))

        self.nft("add rule ip link partition drop")
        time.sleep(PARTITION_SECONDS)
        player.says("Reconnecting")
        self.nft("flush chain ip link partition")
        healed_at = home.json_lines()[-1]["tick"]
        player.says("Reconnected")
        eventually("10 ticks of play", lambda: sum(not snake["away"] for snake in snakes_named(
            "Far", [board for board in spectator.json_lines() if board["tick"] > healed_at])) >= 10)

        seen = spectator.json_lines()
        eventually("the same tick at home", lambda: int(home.json_lines()[-1]["tick"]) >= int(seen[-1]["tick"]))
        truth = {board["tick"]: board for board in home.json_lines()}
        ticks = [board["tick"] for board in seen]
        self.assertEqual(ticks, sorted(set(ticks)))
        self.assertLess(len(ticks), ticks[-1] - ticks[0] - 15, "the partition must have cost the spectator ticks")
        for board in seen:
            if board["tick"] >= min(truth):
                self.assertEqual(without_causes(board), without_causes(truth[board["tick"]]))
        seats = [[snake["seat"] for snake in snakes_named("Far", [board])] for board in truth.values()]
        self.assertEqual(len({tuple(seat) for seat in dropwhile(not_, seats)}), 1, "the seat is kept on every tick")
        self.assertEqual({snake["name"] for board in truth.values() for snake in board["snakes"]}, {"Home", "Far"})
        player.stop()


def without_causes(board: Any) -> Any:
    """Only one who saw a death knows its cause."""
    snakes = [{key: value for key, value in snake.items() if key not in ("cause", "killer")}
              for snake in board["snakes"]]
    return board | {"snakes": snakes}


class OneAddress(OnHosts):
    host, server_ip = "near", "198.51.100.1"

    def test_a_class_of_forty_fits(self) -> None:
        self.serve()
        pupils = self.bot("play", "--room", "class", "--seats", 40, "--width", 80, "--height", 60, "--count", 40)
        eventually("40 seats", lambda: pupils.errors().count("plays in room") == 40)
        self.assertEqual(len(pupils.stop().output().splitlines()), 40)

    def test_six_classes_fit_at_once_each_pupil_in_a_room_of_house_bots(self) -> None:
        self.serve()
        # As named players, with a second tab each.
        school = self.bot("load", "--ranked", "--players", 210, "--spectators", 210, "--room-size", 1, "--seats", 4,
                          "--house-bots", 3, "--seconds", 1, "--json")
        self.assertEqual(json.loads(school.ends_with(0).output())["players"], 210)

    def test_the_limit_refuses_in_one_line(self) -> None:
        self.serve("--max-connections-per-address", 5)
        five = self.bot("play", "--room", "pit", "--count", 5)
        eventually("5 seats", lambda: five.errors().count("plays in room") == 5)
        self.assertRegex(self.bot("play", "--room", "pit").ends_with(1).errors(),
                         r"\A.*at most 5 connections from one address.*\n\Z")
        five.stop()
        self.bot("play", "--room", "pit").says("plays in room")

    def test_a_silent_address_of_a_name_does_not_hide_the_next(self) -> None:
        self.serve()
        silent = "198.51.100.3"  # The nearer of the two, so the resolver puts it first.
        self.bench.run("ip", "-netns", self.host, "neighbour", "add", silent, "lladdr", "02:00:00:00:00:03",
                       "dev", f"{self.host}-end")
        hosts = self.bench.folder / "hosts"
        hosts.write_text(f"{silent} pit.test\n{self.server_ip} pit.test\n")
        self.bench.run("mount", "--bind", hosts, "/etc/hosts")
        self.addCleanup(self.bench.run, "umount", "/etc/hosts")
        self.address = self.address.replace(self.server_ip, "pit.test")
        self.bot("play", "--room", "pit").says("plays in room")

    def test_the_load_token_passes_the_limit_and_leaves_no_names(self) -> None:
        certificate, key = self.bench.certify(self.server_ip)
        self.serve("--tls-cert", certificate, "--tls-key", key, "--password", "open sesame",
                   "--load-token", "let them all in")
        access = ("--ca", certificate, "--password", "open sesame")
        crowd = ("--players", 600, "--seconds", 1, "--json")
        guess = self.bot("load", *access, *crowd, "--load-token", "a guess")
        self.assertIn("token is wrong", guess.ends_with(1).errors())
        figures = json.loads(self.bot("load", *access, *crowd, "--load-token", "let them all in").ends_with(0).output())
        self.assertEqual((figures["players"], figures["desyncs"], figures["disconnects"]), (600, 0, 0))

        self.bot("play", *access, "--name", "Ada").says("plays in room")
        # Under TLS only the first few of a crowd that is refused are told why.
        self.assertRegex(self.bot("load", *access, *crowd).ends_with(1).errors(), "from one address|It may be full")
        self.server.stop()
        with closing(sqlite3.connect(self.bench.folder / "data/snakepit.db")) as store:
            self.assertEqual(store.execute("SELECT name FROM players").fetchall(), [("Ada",)])


class Shards(OnHosts):
    def test_two_hosts_load_a_cluster_and_their_reports_merge(self) -> None:
        if not (postgres := os.environ.get("SNAKEPIT_TEST_POSTGRES")):
            sys.exit(77)
        database = f"shards_{time.time_ns()}"
        self.bench.run("psql", postgres, "-c", f"CREATE DATABASE {database}")
        Path("/proc/sys/net/ipv4/ip_forward").write_text("1")  # Of this network namespace alone.
        self.bench.run("ip", "-netns", "far", "route", "add", "default", "via", "192.0.2.1")
        nodes = [self.bench.start(BIN / "snakepit-server", "--listen", "198.51.100.1:0", "--load-token", "let them in",
                                  "--store", postgres.replace("///postgres", f"///{database}")) for _ in "ab"]
        addresses = [node.says(r"listening on (\S+)\s")[1] for node in nodes]
        for node in nodes:
            node.says("joined the cluster")
        self.bench.run("nft", "flush chain ip link lossy")
        self.bench.run("ip", "netns", "exec", "far", "nft", "flush chain ip link lossy")

        test = ("--players", 40, "--seconds", 2, "--start-at", int(time.time()) + 6, "--load-token", "let them in",
                "--threshold", "snapshots>=400", "--threshold", "desyncs=0", "--json")
        shards = [self.bench.start("ip", "netns", "exec", host, BIN / "snakepit-bot", "load", address,
                                   "--shard", f"{index}/2", *test)
                  for index, (host, address) in enumerate(zip(("near", "far"), addresses))]
        files = [self.bench.folder / f"{index}.json" for index in range(2)]
        for file, shard in zip(files, shards):
            file.write_text(shard.ends_with(0).output())
        near, far = (json.loads(file.read_text()) for file in files)
        merged = json.loads(self.bench.run(BIN / "snakepit-bot", "load-report", *files, "--json").output())

        self.assertEqual((near["players"], far["players"], merged["players"]), (24, 16, 40))
        self.assertEqual(merged["snapshots"], near["snapshots"] + far["snapshots"])
        self.assertEqual([check["met"] for check in merged["thresholds"]], [True, True])
        self.assertEqual(merged["connect_ms"]["max"], far["connect_ms"]["max"])
        self.assertLess(merged["connect_ms"]["p50"], far["connect_ms"]["p50"])
        self.assertIn("shard 1/2 is missing",
                      self.bench.start(BIN / "snakepit-bot", "load-report", files[0]).ends_with(2).errors())


if __name__ == "__main__":
    unittest.main()
