"""Measures runs and leagues on a real server, with two workers."""
import argparse
import csv
import json
import os
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from author import Author
from processes import Bench

EXAMPLES = Path(__file__).resolve().parents[3] / "client/bot/examples"
CAREFUL = (EXAMPLES / "careful.lua").read_text()
HOSTILE = {
    "looping": "function move() while true do end end",
    "nearly looping": CAREFUL + "local inner = move function move(b) for i = 1, 2e6 do end return inner(b) end",
    "allocating": "t = {} function move() while true do t[#t + 1] = ('x'):rep(1e5) .. #t end end",
    "backtracking": "function move() ('a'):rep(60):find(('a*'):rep(30) .. 'b') end",
    "crashing": "local function down() return 1 + down() end function move() down() end",
}


def graded(slips: float, mark: object = "") -> str:
    """The careful example, which goes straight on in this share of its moves."""
    return (f"{CAREFUL}local careful = move -- {mark}\n"
            f"function move(b) return math.random() >= {slips} and careful(b) or nil end")


class Server:
    def __init__(self, bench: Bench, programs: Path) -> None:
        self.bench = bench
        self.program = bench.start(programs / "snakepit-server", "--listen", "127.0.0.1:0", "--league-jobs", 2,
                                   "--data", bench.folder / f"data-{time.monotonic_ns()}")
        self.port = int(self.program.says(r"listening on 127.0.0.1:(\d+)")[1])

    def author(self, name: str) -> Author:
        return self.bench.enter_context(closing(Author(self.port, name)))

    def enter(self, name: str, source: str, code: str = "open") -> None:
        with closing(Author(self.port, name)) as author:
            author.submit(source, code)

    def workers(self) -> list[int]:
        tasks = Path(f"/proc/{self.program.process.pid}/task")
        return [int(child) for children in tasks.glob("*/children") for child in children.read_text().split()]

    def cpu_seconds(self) -> float:
        """Of the server and its workers, past and present."""
        stats = (Path(f"/proc/{pid}/stat").read_text() for pid in [self.program.process.pid, *self.workers()])
        return sum(int(ticks) for stat in stats for ticks in stat.split()[13:17]) / os.sysconf("SC_CLK_TCK")


def rest(author: Author, code: str = "open") -> Any:
    while not (table := author.table(code)).resting:
        time.sleep(0.25)
    return table


def games_in(table: Any) -> int:
    return int(sum(standing.tally.games for standing in table.standings)) // 2


def timed_run(author: Author, seed: int) -> float:
    started = time.monotonic()
    author.run(CAREFUL, seed)
    return time.monotonic() - started


def runs(bench: Bench, programs: Path) -> str:
    """From Run to its replay: the careful example against survivor."""
    server = Server(bench, programs)
    authors = [server.author(f"author {number}") for number in range(30)]
    alone = [timed_run(authors[0], seed) for seed in range(30)]
    authors[0].submit(CAREFUL)
    with ThreadPoolExecutor(len(authors)) as pool:
        together = [took for press in range(5) for took in pool.map(timed_run, authors, range(30 * press, 999))]
    return (f"idle: median {statistics.median(alone):.3f} s, longest {max(alone):.3f} s. 30 at once, beside league "
            f"games: p95 {statistics.quantiles(together, n=20)[-1]:.2f} s")


def placing(bench: Bench, programs: Path) -> str:
    """Strong and weak versions among 30 graded bots, beside `match` with 100 games a pair; and games a second."""
    sources = {f"bot{number:02}": graded(0.01 * 1.16 ** number) for number in range(30)}
    folder = bench.folder / "class"
    folder.mkdir()
    server = Server(bench, programs)
    owner = server.author("owner")
    code = owner.ask(new_league={"name": "class"}).league.code
    for built_in in range(1, 7):
        owner.ask(change_league={"league": code, "remove_bot": built_in})
    for name, source in sources.items():
        (folder / f"{name}.lua").write_text(source)
        server.enter(name, source, code)
    first, started = games_in(owner.table(code)), time.monotonic()
    league_rate = (games_in(rest(owner, code)) - first) / (time.monotonic() - started)
    owner.close()

    def round_robin(games: int) -> dict[str, int]:
        out = bench.folder / f"match-{games}"
        bench.start(programs / "snakepit-bot", "match", folder, "--jobs", 2, "--games", games,
                    "--out", out).process.wait()
        with open(out / "standings.csv", newline="", encoding="utf-8-sig") as rows:
            return {row["entry"]: int(row["rank"]) for row in csv.DictReader(rows)}

    started = time.monotonic()
    round_robin(20)
    match_rate = 20 * 30 * 29 / 2 / (time.monotonic() - started)
    lines = [f"{league_rate:.0f} games a second, to match's {match_rate:.0f}: {league_rate / match_rate:.2f}"]
    slips = {"strong": 0.01 * 1.16 ** 6.5, "weak": 0.01 * 1.16 ** 22.5}
    for name, share in slips.items():
        (folder / f"{name}.lua").write_text(graded(share))
    places = round_robin(100)
    places["weak"] -= 1  # The league never holds both.
    newcomer = server.author("newcomer")
    for version, name in enumerate([*slips] * 3):
        place = places[name]
        started = wrong_at = time.monotonic()
        newcomer.submit(graded(slips[name], version), code)
        while not (table := newcomer.table(code)).resting or time.monotonic() < started + 1:
            rank = next(standing.rank for standing in table.standings if standing.name == "newcomer")
            wrong_at = time.monotonic() if abs(rank - place) > 2 else wrong_at
            time.sleep(0.1)
        near = f"within 2 of place {place} from {wrong_at - started:.1f} s on" if abs(rank - place) <= 2 else "MISSED"
        lines.append(f"{near}, and at rest in place {rank} after {time.monotonic() - started:.1f} s")
    return "\n  ".join(lines)


def hostile(bench: Bench, programs: Path) -> str:
    """1,000 players for 30 s, while authors run and submit bad scripts, and workers are made to crash."""
    server = Server(bench, programs)
    load = bench.start(programs / "snakepit-bot", "load", f"127.0.0.1:{server.port}", "--players", 1000,
                       "--seconds", 30, "--json")
    server.enter("slow", HOSTILE["nearly looping"])
    stop = threading.Event()

    def keep_running(name: str) -> int:
        author, count = server.author(name), 0
        while not stop.is_set():
            count += len(author.ask(run={"source": HOSTILE[name].encode(), "max_ticks": 50}).run.games)
        return count

    with ThreadPoolExecutor(len(HOSTILE)) as pool:
        counts = pool.map(keep_running, HOSTILE)
        while load.process.poll() is None:
            time.sleep(2)
            for worker in server.workers()[:1]:
                os.kill(worker, 11)
        stop.set()
    report = json.loads(load.output())
    return (f"{report['missed_ticks']} missed ticks, p99 lateness {report['tick_late_ms']['p99']} ms, beside "
            f"{sum(counts)} runs")


def size(bench: Bench, programs: Path) -> str:
    """The CPU of server and workers from a submission until the league rests, with 100 and 1,000 bots."""
    costs = []
    for bots in (100, 1000):
        server = Server(bench, programs)
        for number in range(bots):
            server.enter(f"bot {number}", graded(0.25 + 0.5 * number / bots))
        author = server.author("newcomer")
        rest(author)
        before = server.cpu_seconds()
        for version in range(5):
            author.submit(graded(0.5, version))
            while not author.ask(get_leagues={}).leagues.leagues[0].resting:
                time.sleep(0.25)
        costs.append((server.cpu_seconds() - before) / 5)
        server.program.stop()
    return f"{costs[0]:.2f} s and {costs[1]:.2f} s: {costs[1] / costs[0]:.2f}"


PARTS = {"runs": runs, "placing": placing, "hostile": hostile, "size": size}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, metavar="BIN")
    parser.add_argument("--only", choices=PARTS, action="append")
    args = parser.parse_args()
    for part in args.only or PARTS:
        with Bench() as bench:
            print(f"{part}: {PARTS[part].__doc__}\n  {PARTS[part](bench, args.programs)}", flush=True)


if __name__ == "__main__":
    main()
