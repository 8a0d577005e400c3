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
KINDS = {1: "OneNode", 3: "ThreeNodes"}


@dataclass
class Run:
    nodes: int
    seed: int
    passed: bool
    stops: int
    stories: int
    output: str


def build(root: Path, *targets: str) -> Path:
    subprocess.run(["cmake", "--preset", "release"], cwd=root, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", "--preset", "release", "--target", *targets], cwd=root, check=True,
                   stdout=subprocess.DEVNULL)
    return root / "build" / "release"


def simulate(built: Path, nodes: int, seed: int, suites: str = "") -> Run:
    """`suites` is Torture or Stories, or empty for both."""
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        report = Path(folder) / "report.json"
        ended = subprocess.run(
            ["timeout", str(MOST_SECONDS_FOR_A_SEED), str(built / "tests/torture_tests"),
             f"--gtest_filter=*{KINDS[nodes]}{suites}*", "--gtest_brief=1", f"--gtest_output=json:{report}"],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
            errors="replace", env=os.environ | {"SNAKEPIT_TORTURE_SEED": str(seed), "TMPDIR": folder})
        passed = ended.returncode == 0
        tests = [suite["testsuite"][0] for suite in json.loads(report.read_text())["testsuites"]] if passed else []
    stops, stories = (sum(int(test.get(key, 0)) for test in tests) for key in ("stops", "stories"))
    return Run(nodes, seed, passed, stops, stories, ended.stdout)


def shown(run: Run) -> Run:
    print(f"--nodes {run.nodes} --seed {run.seed}:", "ok" if run.passed else f"FAILED\n{run.output[:2000]}", flush=True)
    return run


def run_one_seed(seed: int, sizes: list[int]) -> bool:
    built = build(ROOT, "torture_tests")
    return all([shown(simulate(built, nodes, seed)).passed for nodes in sizes])


def run_fresh_seeds(seconds: float, sizes: list[int], stories: int | None) -> bool:
    """For `seconds` or, if `stories` is given, until that many have been told."""
    built = build(ROOT, "torture_tests")
    deadline = time.monotonic() + seconds
    runs: list[Run] = []

    def goes_on() -> bool:
        if stories is None:
            return time.monotonic() < deadline
        return sum(run.stories for run in runs) < stories and all(run.passed for run in runs)

    def work(nodes: int) -> None:
        while goes_on():
            seed = random.SystemRandom().getrandbits(48)
            runs.append(shown(simulate(built, nodes, seed, "" if stories is None else "Stories")))

    workers = max(len(sizes), len(os.sched_getaffinity(0)))
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(work, (sizes * workers)[:workers]))
    for nodes in sizes:
        own = [run for run in runs if run.nodes == nodes]
        print(f"{nodes} node(s): {len(own)} seeds, {sum(run.stops for run in own)} crashes and shutdowns survived, "
              f"{sum(run.stories for run in own)} stories told, {sum(not run.passed for run in own)} failed")
    return all(run.passed for run in runs)
