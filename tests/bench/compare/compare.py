"""Measures the floor server, Snakepit and a Colyseus room side by side. It needs two idle cores."""

import argparse
import json
import os
import platform
import re
import resource
import shutil
import subprocess
import sys
import time
from dataclasses import asdict, fields
from pathlib import Path

from parts import PARTS, Plan, Row
from plot import Panel, shown, svg
from trial import OVER_WEBSOCKET, ROOT, SNAKEPIT, WITH_HEARTBEATS, WITHOUT_FSYNC, WORK, Json, TrialFailed, colyseus

OWN_NODE = WORK / "node/bin/node"
USUAL_PARTS = [name for name in PARTS if name != "soak"]


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all but soak by default")
    for flag, default, meaning in (
            ("--runs", 5, "runs behind each median"),
            ("--seconds", 3, "measured in each run, after 2 of warming up"),
            ("--players", 4000, "for cost, tls and soak"),
            ("--few-players", 1000, "for scale, calls and hostile"),
            ("--many-players", 10000, "for scale"),
            ("--spectators", 5000, "for room"),
            ("--bad-peers", 200, "for hostile"),
            ("--lasting-rooms", 100_000, "for lasting"),
            ("--hostile-seconds", 20, "for hostile: long enough for the server's timeouts to drop slow peers"),
            ("--most-players", 32000, "where held's search starts from, if that many files can be opened"),
            ("--search-trials", 5, "halvings in each of held's searches"),
            ("--soak-seconds", 600, "for soak")):
        parser.add_argument(flag, type=positive, default=default, metavar="N", help=f"{meaning} (%(default)s)")
    parser.add_argument("--node", default=str(OWN_NODE) if OWN_NODE.exists() else "node", help="Node.js 22 or later")
    parser.add_argument("--no-colyseus", action="store_true")
    parser.add_argument("--out", type=Path, default=WORK / "results", help="written with .json and .svg added")
    arguments = parser.parse_args()
    arguments.parts = arguments.parts or USUAL_PARTS
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}; choose from {', '.join(PARTS)}")
    if arguments.soak_seconds < 2 or len(os.sched_getaffinity(0)) < 2:
        parser.error("it needs two cores, and --soak-seconds of 2 or more")
    return arguments


def output_of(*command: str) -> str:
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()


def install_colyseus(node: str) -> str:
    """Outside the source tree. Returns the version of Node.js."""
    version = output_of(node, "--version") if shutil.which(node) else "v0"
    if int(version[1:].split(".")[0]) < 22:
        sys.exit("Colyseus needs Node.js 22 or later. Name one with --node, leave it out with --no-colyseus, or run:\n"
                 f"  micromamba create -y -p {OWN_NODE.parents[1]} -c conda-forge nodejs=24")
    shutil.copytree(ROOT / "tests/bench/colyseus", WORK / "colyseus", dirs_exist_ok=True)
    path = f"{Path(str(shutil.which(node))).absolute().parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"], check=True,
                   cwd=WORK / "colyseus", env=os.environ | {"PATH": path}, stdout=sys.stderr)
    return version


def build(parts: list[str]) -> None:
    targets = ["snakepit-server", "snakepit-bot", "floor_server", "floor_load"] + ["step_bench"] * ("step" in parts)
    subprocess.run(["cmake", "--preset", "release"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", "--preset", "release", "--target", *targets], cwd=ROOT, check=True,
                   stdout=sys.stderr)


def describe_machine() -> Json:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {"cpu": model[1] if model else platform.machine(), "cores": os.cpu_count(), "kernel": platform.release(),
            "commit": output_of("git", "describe", "--always", "--dirty")}


def table_line(row: Row) -> str:
    target = (f"at least {row.at_least}" if row.at_least is not None else
              f"at most {row.at_most}" if row.at_most is not None else "")
    verdict = {None: "", True: ": met", False: ": MISSED"}[row.met()]
    return f"| {row.figure:<62} | {shown(row.value):>7} | {target + verdict:<21} |"


def main() -> int:
    arguments = parse_arguments()
    WORK.mkdir(parents=True, exist_ok=True)
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    machine = describe_machine()
    arguments.contenders = [SNAKEPIT, WITHOUT_FSYNC, WITH_HEARTBEATS, OVER_WEBSOCKET]
    if not arguments.no_colyseus and "cost" in arguments.parts:
        machine["node"] = install_colyseus(arguments.node)
        arguments.contenders.append(colyseus(arguments.node))
    build(arguments.parts)
    plan = Plan(**{field.name: getattr(arguments, field.name) for field in fields(Plan)})

    results: Json = {"machine": machine, "plan": asdict(plan) | {"contenders": [c.name for c in plan.contenders]}}
    rows: list[Row] = []
    panels: list[Panel] = []
    status = 0
    for name in arguments.parts:
        print(name, file=sys.stderr)
        start = time.monotonic()
        try:
            outcome = PARTS[name](plan)
            rows += outcome.rows
            panels += outcome.panels
            results[name] = {"rows": [asdict(row) | {"met": row.met()} for row in outcome.rows],
                             "measured": outcome.measured}
        except TrialFailed as error:
            print(f"  failed: {error}", file=sys.stderr)
            results[name], status = {"failure": str(error)}, 1
        print(f"  took {time.monotonic() - start:.0f} s", file=sys.stderr)
        # After each part, so that a run that is stopped keeps what it has.
        Path(f"{arguments.out}.json").write_text(json.dumps(results, indent=1) + "\n")
        Path(f"{arguments.out}.svg").write_text(svg(panels), encoding="utf-8")

    print(f"| {'figure':<62} | {'value':>7} | {'target':<21} |\n|{'-' * 64}|{'-' * 8}:|{'-' * 23}|")
    print(*map(table_line, rows), sep="\n")
    print(f"Every run is in {arguments.out}.json, and the plot in {arguments.out}.svg", file=sys.stderr)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"scripts/bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
