"""Measures `snakepit-bot match`. Give several programs, such as two releases, to compare them."""

import argparse
import csv
import resource
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[2] / "client/bot/examples"

CIRCLER = """
local right_of = {up = "right", right = "down", down = "left", left = "up"}
function move(board) return right_of[board.you.heading] end
"""


@dataclass
class Run:
    seconds: float
    cpu_seconds: float  # Of the program and any server that it starts, but not of web bots.
    games: list[dict[str, str]]

    @property
    def ticks(self) -> int:
        return sum(int(game["ticks"]) for game in self.games)

    def __str__(self) -> str:
        return (f"{len(self.games)} games, {self.ticks} ticks in {self.seconds:.1f} s ({self.cpu_seconds:.1f} s of "
                f"CPU): {self.ticks / self.seconds:.0f} ticks a second, "
                f"{1e6 * self.cpu_seconds / self.ticks:.1f} us of CPU a tick")


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def match(program: str, *arguments: str | Path) -> Run:
    with tempfile.TemporaryDirectory() as out:
        started, cpu = time.monotonic(), children_cpu()
        subprocess.run([program, "match", "--out", out, *arguments], check=True, capture_output=True)
        seconds, cpu = time.monotonic() - started, children_cpu() - cpu
        with open(Path(out) / "games.csv", newline="", encoding="utf-8-sig") as games:
            return Run(seconds, cpu, list(csv.DictReader(games)))


def web_bots(program: str, _: Path) -> str:
    """Two Battlesnake servers that do almost nothing."""
    bots = [subprocess.Popen(["node", HERE / "trivial_bot.mjs"], stdout=subprocess.PIPE, text=True) for _ in "ab"]
    try:
        urls = [bot.stdout.readline().strip() for bot in bots if bot.stdout]
        return str(match(program, *urls, "--games", "200"))
    finally:
        for bot in bots:
            bot.kill()
            bot.wait()


def whole_class(program: str, folder: Path) -> str:
    """Thirty scripts, ten each of three examples, on two cores."""
    for number in range(30):
        name = ("wanderer", "hungry", "careful")[number % 3]
        (folder / f"{name}{number}.lua").write_text((EXAMPLES / f"{name}.lua").read_text())
    return str(match(program, folder, "--jobs", "2"))


def board_size(program: str, folder: Path) -> str:
    """Two snakes that circle on an empty board."""
    script = folder / "circler.lua"
    script.write_text(CIRCLER)
    small, large = (match(program, script, script, "--mode", "wrap", "--width", width, "--height", height)
                    for width, height in (("30", "20"), ("256", "256")))
    ratio = (large.cpu_seconds / large.ticks) / (small.cpu_seconds / small.ticks)
    return f"256x256 takes {ratio:.2f} times the CPU of 30x20\n    30x20: {small}\n    256x256: {large}"


def searcher(program: str, _: Path) -> str:
    """The searching example against survivor."""
    run = match(program, EXAMPLES / "searcher.lua", "survivor", "--games", "400")
    return f"{sum(game['winner'] == 'searcher' for game in run.games)} wins in {run}"


PARTS = {"web": web_bots, "class": whole_class, "size": board_size, "searcher": searcher}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", metavar="SNAKEPIT_BOT")
    parser.add_argument("--only", choices=PARTS, action="append")
    args = parser.parse_args()
    for part in args.only or PARTS:
        print(f"{part}: {PARTS[part].__doc__}")
        for program in args.programs:
            with tempfile.TemporaryDirectory() as folder:
                print(f"  {program}: {PARTS[part](program, Path(folder))}", flush=True)


if __name__ == "__main__":
    main()
