"""Shows that the simulation can fail: plants each bug in a copy of the source, and expects it to be caught."""

import re
import subprocess
from dataclasses import dataclass

from simulations import ROOT, build, simulate

MOST_SEEDS = 100


@dataclass(frozen=True)
class Bug:
    name: str
    file: str
    correct: str
    planted: str


BUGS = [
    Bug("a broadcast before its commit", "server/shard/group_commit.cpp",
        "ports_.write(std::move(pending_.write));",
        "ports_.write(std::move(pending_.write)); std::uint32_t to = 0;"
        "for (Batch& batch : pending_.outbox.batches()) ports_.deliver(to++, std::exchange(batch, {}));"),
    Bug("a result that is written twice counts twice", "server/store/sql/scores.cpp",
        "marks[i].changed() > 0", "marks[i].changed() >= 0"),
    Bug("a failed write is taken for committed", "server/store/store_writer.cpp",
        "timed_commit(*store_, write, executor_, metrics_);",
        "try { timed_commit(*store_, write, executor_, metrics_); } catch (const StoreError&) {}"),
    Bug("the journal is dropped while rooms need it", "server/store/sql/journal.cpp",
        "next_seq = std::min(next_seq, need.second);", "next_seq = std::min(next_seq, need.second + 1);"),
    Bug("a checkpoint leaves out the cup's points", "server/room/saving/checkpoint.cpp",
        "*checkpoint.mutable_cup() = room.cup;", "checkpoint.mutable_cup()->set_game(room.cup.game());"),
    Bug("a kicked player may watch", "server/room/people/authorize.cpp",
        "if (known != nullptr && known->kicked())",
        "if (action == Action::Join && known != nullptr && known->kicked())"),
    Bug("a player who is away loses their cup points", "server/room/room_members.cpp",
        "  std::erase_if(data_.roster.members, [&](const Member& m) { return m.seat == seat; });",
        "for (auto& row : *data_.cup.mutable_players()) if (row.player() == data_.roster.at(seat)->player) row.Clear();"
        "std::erase_if(data_.roster.members, [&](const Member& m) { return m.seat == seat; });"),
]


def plant_bugs() -> bool:
    copy = ROOT / "build" / "planted"
    copy.mkdir(parents=True, exist_ok=True)
    subprocess.run(f"git ls-files -z | xargs -0 cp --parents -t '{copy}'", shell=True, cwd=ROOT, check=True)
    if not simulate(build(copy, "torture_tests"), 1, 1).passed:
        raise SystemExit("The simulation fails with no bug planted.")
    missed = 0
    for bug in BUGS:
        source = (ROOT / bug.file).read_text()
        if source.count(bug.correct) != 1:
            raise SystemExit(f"{bug.file} has changed: update the bug '{bug.name}' in {__file__}")
        (copy / bug.file).write_text(source.replace(bug.correct, bug.planted))
        try:
            built = build(copy, "torture_tests")
        finally:
            (copy / bug.file).write_text(source)
        runs = (simulate(built, 1, seed) for seed in range(1, MOST_SEEDS + 1))
        if failed := next((run for run in runs if not run.passed), None):
            symptom = re.search(r".*(undone|changed|lost|twice|never counted|invariant|person \d).*", failed.output)
            print(f"caught by seed {failed.seed}: {bug.name}", flush=True)
            print("  ", symptom[0] if symptom else failed.output[:300])
        else:
            print(f"MISSED by {MOST_SEEDS} seeds: {bug.name}", flush=True)
            missed += 1
    return missed == 0
