"""Runs the simulations of tests/server/torture, a seed to a process."""

import json
import os
import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MOST_SECONDS_FOR_A_SEED = 300
KINDS = {1: "OneNodeTorture", 3: "ThreeNodesTorture"}


@dataclass
class Run:
    nodes: int
    seed: int
    passed: bool
    stops: int
    output: str


def build(root: Path, *targets: str) -> Path:
    subprocess.run(["cmake", "--preset", "release"], cwd=root, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", "--preset", "release", "--target", *targets], cwd=root, check=True,
                   stdout=subprocess.DEVNULL)
    return root / "build" / "release"


def simulate(built: Path, nodes: int, seed: int) -> Run:
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        report = Path(folder) / "report.json"
        ended = subprocess.run(
            ["timeout", str(MOST_SECONDS_FOR_A_SEED), str(built / "tests/torture_tests"),
             f"--gtest_filter=*{KINDS[nodes]}*", "--gtest_brief=1", f"--gtest_output=json:{report}"],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
            errors="replace", env=os.environ | {"SNAKEPIT_TORTURE_SEED": str(seed), "TMPDIR": folder})
        passed = ended.returncode == 0
        stops = int(json.loads(report.read_text())["testsuites"][0]["testsuite"][0]["stops"]) if passed else 0
    return Run(nodes, seed, passed, stops, ended.stdout)


def shown(run: Run) -> Run:
    print(f"--nodes {run.nodes} --seed {run.seed}:", "ok" if run.passed else f"FAILED\n{run.output[:2000]}", flush=True)
    return run


def run_one_seed(seed: int, sizes: list[int]) -> bool:
    built = build(ROOT, "torture_tests")
    return all([shown(simulate(built, nodes, seed)).passed for nodes in sizes])


def run_fresh_seeds(seconds: float, sizes: list[int]) -> bool:
    built = build(ROOT, "torture_tests")
    deadline = time.monotonic() + seconds

    def work(nodes: int) -> list[Run]:
        runs = []
        while time.monotonic() < deadline:
            runs.append(shown(simulate(built, nodes, random.SystemRandom().getrandbits(48))))
        return runs

    workers = max(len(sizes), len(os.sched_getaffinity(0)))
    with ThreadPoolExecutor(workers) as pool:
        runs = [run for some in pool.map(work, (sizes * workers)[:workers]) for run in some]
    for nodes in sizes:
        own = [run for run in runs if run.nodes == nodes]
        print(f"{nodes} node(s): {len(own)} seeds, {sum(run.stops for run in own)} crashes and shutdowns survived, "
              f"{sum(not run.passed for run in own)} failed")
    return all(run.passed for run in runs)
