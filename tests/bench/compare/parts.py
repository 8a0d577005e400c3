"""The parts of the comparison. Each gives rows for the table, panels for the plot, and all that it measured."""

import json
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import mean, median
from typing import Callable

from lasting_rooms import make_lasting_rooms
from plot import Bars, Curve, Panel
from testers import play_with_threads, watch_with_k6, watch_with_tester
from trial import (BUILD, FLOOR, LIGHTLY_LOADED, LISTENING, OVER_TLS, PATIENCE_SECONDS, ROOT, SNAKEPIT, WORK, Contender,
                   Json, TrialFailed, running, side_by_side, trial)

LATE_LIMIT_MS = 20


@dataclass
class Plan:
    contenders: list[Contender]
    runs: int
    seconds: float
    players: int
    few_players: int
    many_players: int
    spectators: int
    most_players: int
    search_trials: int
    soak_seconds: float
    bad_peers: int
    lasting_rooms: int
    hostile_seconds: float


@dataclass
class Row:
    figure: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    def met(self) -> bool | None:
        if self.at_least is not None:
            return self.value >= self.at_least
        return None if self.at_most is None else self.value <= self.at_most


@dataclass
class Outcome:
    rows: list[Row]
    measured: Json
    panels: list[Panel] = field(default_factory=list)


def alternating(runs: int, cases: dict[str, Callable[[], Json]], shown: str) -> dict[str, list[Json]]:
    """Each case in turn, `runs` times over, so that a drift of the machine falls on all alike."""
    results: dict[str, list[Json]] = {name: [] for name in cases}
    for run in range(runs):
        for name, case in cases.items():
            results[name].append(case())
            print(f"  run {run + 1}/{runs}  {name}: {shown} {results[name][-1][shown]:.5g}", file=sys.stderr)
    return results


def column(results: dict[str, list[Json]], key: str) -> dict[str, list[float]]:
    return {name: [run[key] for run in runs] for name, runs in results.items()}


def medians(label: str, values: dict[str, list[float]], snakepit_at_most: float | None = None) -> list[Row]:
    return [Row(f"{label}: {name}", median(runs), snakepit_at_most if name == SNAKEPIT.name else None)
            for name, runs in values.items()]


def ratios(label: str, values: dict[str, list[float]], one: str, other: str, at_most: float | None = None,
           at_least: float | None = None) -> list[Row]:
    """Run by run, so that each ratio compares neighbours in time."""
    each = [a / b for a, b in zip(values[one], values[other])]
    return [Row(f"{label}, {one} ÷ {other}", median(each), at_most, at_least),
            Row("  least", min(each)), Row("  most", max(each))]


def holding(contender: Contender, players: int, seconds: float) -> Callable[[], Json]:
    return lambda: trial(contender, players, seconds)


def cost(plan: Plan) -> Outcome:
    """Each contender beside the floor. Colyseus needs most of a core, so that pair has half the players."""
    results: dict[str, list[Json]] = {}
    for run in range(plan.runs):
        for contender in plan.contenders:
            players = plan.players // 2 if contender.name == "colyseus" else plan.players
            floor, result = side_by_side([FLOOR, contender], players, plan.seconds)
            result["to_floor"] = result["cpu_us_per_player_tick"] / floor["cpu_us_per_player_tick"]
            results.setdefault(FLOOR.name, []).append(floor | {"to_floor": 1})
            results.setdefault(contender.name, []).append(result)
            print(f"  run {run + 1}/{plan.runs}  {contender.name} ÷ floor: {result['to_floor']:.3f}", file=sys.stderr)
    cpu, to_floor, memory, size = (column(results, key) for key in (
        "cpu_us_per_player_tick", "to_floor", "kb_per_player", "bytes_per_snapshot"))
    rows = medians(f"CPU µs a player a tick at {plan.players} players", cpu)
    for contender in plan.contenders:
        each = to_floor[contender.name]
        target = {SNAKEPIT.name: 1.25, "process": 1.15}.get(contender.name)
        rows += [Row(f"CPU, {contender.name} ÷ floor", median(each), target), Row("  least", min(each)),
                 Row("  most", max(each))]
        # Colyseus's patches have no tick numbers.
        if contender.name != "colyseus":
            rows.append(Row("  missed ticks", sum(run["missed_ticks"] for run in results[contender.name]), 0))
    rows += medians("Bytes a snapshot", size, 18.5) + medians("Resident kB a player", memory, 4.4)
    return Outcome(rows, results,
                   [Bars("CPU a player, to the floor's", to_floor), Bars("Resident kB a player", memory),
                    Bars("Bytes a snapshot", size)])


def tester(plan: Plan) -> Outcome:
    """The load tester beside k6, and with two threads beside one."""
    watching = alternating(plan.runs, {"k6": lambda: watch_with_k6(plan.seconds),
                                       "tester": lambda: watch_with_tester(plan.seconds)}, "cpu_us_per_snapshot")
    playing = alternating(plan.runs, {"one thread": lambda: play_with_threads(1, plan.players, plan.seconds),
                                      "two threads": lambda: play_with_threads(2, plan.players, plan.seconds)},
                          "cpu_us_per_snapshot")
    cpu, threaded = column(watching, "cpu_us_per_snapshot"), column(playing, "cpu_us_per_snapshot")
    busier = median(column(playing, "busiest_share")["two threads"])
    return Outcome([*medians("CPU µs a snapshot, WebSocket spectators", cpu), *ratios("CPU", cpu, "tester", "k6", 0.2),
                    *ratios("Memory", column(watching, "resident_bytes"), "tester", "k6"),
                    *ratios("CPU a player", threaded, "two threads", "one thread", 1.05),
                    Row("The busier thread's share of the CPU", busier, 0.55)], watching | playing)


def tls(plan: Plan) -> Outcome:
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
                    "-subj", "/CN=Bench", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem",
                    "-out", "cert.pem"], cwd=WORK, check=True, capture_output=True)
    pairs = [side_by_side([SNAKEPIT, OVER_TLS], plan.players // 2, plan.seconds, join_spread=30)
             for _ in range(plan.runs)]
    results = {"snakepit": [plain for plain, _ in pairs], "tls": [secure for _, secure in pairs]}
    cpu, memory = column(results, "cpu_us_per_player_tick"), column(results, "kb_per_player")
    return Outcome(medians("CPU µs a player a tick", cpu) + ratios("CPU", cpu, "tls", "snakepit", 1.35)
                   + [Row("Resident kB a player: tls", median(memory["tls"]), 12)], results)


def try_to_hold(contender: Contender, players: int, seconds: float) -> Json:
    try:
        result = trial(contender, players, seconds, join_seconds=5 + players / 2000)
    except TrialFailed as error:
        print(f"    {contender.name} {players}: {error}", file=sys.stderr)
        return {"players": players, "failure": str(error), "holds": False}
    holds = result["missed_ticks"] + result["disconnects"] == 0 and result["tick_late_ms"]["p99"] < LATE_LIMIT_MS
    print(f"    {contender.name} {players}: {'held' if holds else 'failed'} (p99 {result['tick_late_ms']['p99']} ms, "
          f"server {result['server_cpu_share']:.0%}, load {result['tester_cpu_percent']:.0f}%)", file=sys.stderr)
    return result | {"holds": holds}


def search_most_held(contender: Contender, plan: Plan) -> Json:
    """Bisects between none and the most that can be opened, in whole rooms, with a new server for each trial."""
    held, failed = 0, min(plan.most_players, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 100)
    trials, tester_gave_way = [], False
    for _ in range(plan.search_trials):
        players = max((held + failed) // 16 * 8, 8)
        # A pause of a virtual machine can fail a trial, and a quiet moment can pass one. So two of three decide.
        attempts = [try_to_hold(contender, players, plan.seconds) for _ in range(2)]
        if attempts[0]["holds"] != attempts[1]["holds"]:
            attempts.append(try_to_hold(contender, players, plan.seconds))
        trials += attempts
        if attempts[-1]["holds"]:
            held = players
        else:
            failed, tester_gave_way = players, attempts[-1].get("tester_bottleneck", False)
    return {"players_held": held, "tester_bottleneck": tester_gave_way, "trials": trials}


def held(plan: Plan) -> Outcome:
    results = alternating(plan.runs, {FLOOR.name: lambda: search_most_held(FLOOR, plan),
                                      SNAKEPIT.name: lambda: search_most_held(LIGHTLY_LOADED, plan)}, "players_held")
    players = column(results, "players_held")
    if not median(players["floor"]):
        raise TrialFailed("the floor held no trial, so the machine is too busy to measure on")
    compared = ratios("Players held", players, "snakepit", "floor", at_least=0.85)
    bound = [Row(f"Searches in which the load gave way: {name}", sum(flags))
             for name, flags in column(results, "tester_bottleneck").items()]
    return Outcome([*medians("Players held on one core", players), *compared, *bound], results,
                   [Bars("Players held on one core", players)])


def scale(plan: Plan) -> Outcome:
    few, many = f"snakepit at {plan.few_players}", f"snakepit at {plan.many_players}"
    results = alternating(plan.runs, {few: holding(SNAKEPIT, plan.few_players, plan.seconds),
                                      many: holding(SNAKEPIT, plan.many_players, plan.seconds)},
                          "cpu_us_per_player_tick")
    cpu = column(results, "cpu_us_per_player_tick")
    ratio = Row(f"CPU a player, {plan.many_players} ÷ {plan.few_players} players",
                median(cpu[many]) / median(cpu[few]), 1)
    return Outcome([*medians("CPU µs a player a tick", cpu), ratio], results, [Bars("CPU µs a player a tick", cpu)])


def calls(plan: Plan) -> Outcome:
    """Once, and with a fifth of the few players: under tracing, a server falls behind with more."""
    players = max(plan.few_players // 40, 1) * 8
    results = {c.name: trial(c, players, plan.seconds, traced=True) for c in (FLOOR, SNAKEPIT)}
    counts = {name: result["calls_per_player_tick"] for name, result in results.items()}
    totals = {name: [count["total"]] for name, count in counts.items()}
    each = [Row(f"  of snakepit's, {call}", count) for call, count in
            counts["snakepit"].items() if call != "total" and count >= 0.005]
    title = f"System calls a player a tick at {players} players"
    return Outcome(medians(title, totals) + each, results, [Bars(title, totals)])


def room(plan: Plan) -> Outcome:
    def watched(contender: Contender) -> Callable[[], Json]:
        return lambda: trial(contender, 64, plan.seconds, [plan.spectators])

    two_threads = [2 if word == 1 else word for word in SNAKEPIT.server]
    results = alternating(plan.runs, {"floor": watched(replace(FLOOR, server=[*FLOOR.server, 64 + plan.spectators])),
                                      "snakepit": watched(LIGHTLY_LOADED),
                                      "two threads": watched(replace(LIGHTLY_LOADED, server=two_threads))},
                          "missed_ticks")
    late = {name: [run["tick_late_ms"]["p99"] for run in runs] for name, runs in results.items()}
    label = f"64 snakes and {plan.spectators} spectators"
    lost = max(run["missed_ticks"] + run["disconnects"] for run in results["snakepit"])
    busiest = median(column(results, "busiest_thread_share")["two threads"])
    return Outcome([Row(f"{label}: missed ticks, disconnects", lost, 0), *medians("p99 lateness, ms", late),
                    *ratios("p99 lateness", late, "snakepit", "floor", 1.2),
                    Row("With two tick threads, the busier one's share of the CPU", busiest, 0.6)], results)


def hostile(plan: Plan) -> Outcome:
    def beside(peers: int) -> Callable[[], Json]:
        return lambda: trial(SNAKEPIT, plan.few_players, plan.hostile_seconds, bad_peers=peers)

    noisy = f"beside {plan.bad_peers} bad peers"
    results = alternating(plan.runs, {"alone": beside(0), noisy: beside(plan.bad_peers)}, "missed_ticks")
    late = {name: [run["tick_late_ms"]["p99"] for run in runs] for name, runs in results.items()}
    rows = []
    for name, runs in results.items():
        label = f"{plan.few_players} players {name}"
        rows += [Row(f"{label}: missed ticks, all runs", sum(run["missed_ticks"] for run in runs), 0),
                 Row(f"{label}: desyncs, disconnects", sum(run["desyncs"] + run["disconnects"] for run in runs), 0),
                 Row(f"{label}: p99 lateness, ms", median(late[name])),
                 Row(f"{label}: server CPU, %", 100 * median(run["server_cpu_share"] for run in runs))]
    rows += ratios("CPU", column(results, "server_cpu_share"), noisy, "alone", 2)
    rows += [Row(f"Bad peers' connections in a run: {manner}",
                 median(run["bad_peers"][manner] for run in results[noisy]))
             for manner in ("garbage", "flood", "drip", "deaf")]
    return Outcome(rows, results, [Bars(f"p99 lateness of {plan.few_players} players, ms", late)])


def store_with_lasting_rooms(rooms: int) -> tuple[Path, int]:
    """Returns its folder, and the memory of the server that made the rooms, once it has parked them."""
    folder = WORK / "lasting"
    shutil.rmtree(folder, ignore_errors=True)
    command = [*SNAKEPIT.server, "--requests-per-second", 10_000, "--durability", "process"]
    with running(command, min(os.sched_getaffinity(0)), WORK / "lasting-server", data=folder) as server:
        make_lasting_rooms(int(server.await_line(LISTENING)[1]), rooms)
        deadline = time.monotonic() + PATIENCE_SECONDS
        with closing(sqlite3.connect(folder / "snakepit.db")) as store:
            while store.execute("SELECT count(*) FROM rooms WHERE name_key IS NOT NULL").fetchone()[0] < rooms:
                if time.monotonic() > deadline:
                    raise TrialFailed("the rooms were not parked")
                time.sleep(1)
        return folder, server.resident_bytes()


def lasting(plan: Plan) -> Outcome:
    folder, makers_bytes = store_with_lasting_rooms(plan.lasting_rooms)

    def beside_rooms() -> Json:
        copy = folder.with_name("lasting-copy")
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(folder, copy)
        os.sync()
        return trial(replace(SNAKEPIT, server=[*SNAKEPIT.server[:-1], copy]), plan.players, plan.seconds)

    cases = {"none": holding(SNAKEPIT, plan.players, plan.seconds), "rooms": beside_rooms}
    results = alternating(plan.runs, cases, "cpu_us_per_player_tick")
    title = f"{plan.players} players beside {plan.lasting_rooms} lasting rooms"
    return Outcome([Row(f"Missed ticks, {title}", sum(column(results, "missed_ticks")["rooms"]), 0),
                    *ratios("CPU", column(results, "cpu_us_per_player_tick"), "rooms", "none", 1.1),
                    *ratios("Memory before the players", column(results, "idle_bytes"), "rooms", "none", 1.2),
                    Row("MB of the server that made and parked them", makers_bytes / 1e6)], results)


def step(plan: Plan) -> Outcome:
    printed = subprocess.run([str(BUILD / "tests/step_bench"), "--benchmark_format=json",
                              f"--benchmark_repetitions={plan.runs}", "--benchmark_enable_random_interleaving"],
                             check=True, stdout=subprocess.PIPE).stdout
    times: dict[str, list[float]] = {}
    for run in json.loads(printed)["benchmarks"]:
        if run["run_type"] == "iteration":
            times.setdefault(f"{run['run_name']}, {run['time_unit']}", []).append(run["real_time"])
    return Outcome(medians("step", dict(sorted(times.items()))), times)


def soak(plan: Plan) -> Outcome:
    result = trial(SNAKEPIT, plan.players, plan.soak_seconds,
                   ["--scenario", ROOT / "client/load/examples/soak.toml"])
    megabytes = [(seconds, size / 1e6) for seconds, size in result["resident"]]
    # The first fifth is left out: caches and pools are still filling.
    fifth = max(len(megabytes) // 5, 1)
    early, late = (mean(size for _, size in part) for part in (megabytes[fifth:2 * fifth], megabytes[-fifth:]))
    return Outcome([Row("Soak: resident memory, last fifth ÷ second fifth", late / early, 1.05),
                    Row("Soak: resident kB a player at the end", result["kb_per_player"], 10),
                    Row("Soak: players replaced", result["joins"]),
                    Row("Soak: missed ticks", result["missed_ticks"]),
                    Row("Soak: desyncs and disconnects", result["desyncs"] + result["disconnects"], 0)],
                   {"snakepit": result}, [Curve(f"Resident MB with {plan.players} players and churn", megabytes)])


PARTS = {part.__name__: part for part in (cost, tester, tls, held, scale, calls, room, hostile, lasting, step, soak)}
