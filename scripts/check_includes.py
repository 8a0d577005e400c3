"""Checks every #include of the project's own headers against one table of which folder may use which."""
import re
import sys
from pathlib import Path

# A file belongs to the innermost folder that has a row. A folder may also include itself, and whatever the folders in
# its row may include.
MAY_INCLUDE: dict[str, list[str]] = {
    "common/base": [],
    "common/grid": [],
    "common/engine": ["common/grid"],
    "common/protocol": ["common/base", "common/grid"],
    "common/view": ["common/protocol"],
    "common/snapshot": ["common/engine", "common/protocol"],
    "common/pilot": ["common/view"],
    "common/lookahead": ["common/engine", "common/view"],
    "common/script": ["common/lookahead"],
    "common/contest": ["common/pilot", "common/script", "common/snapshot"],
    "common/worker": ["common/contest"],
    "common/net": [],
    "common/tls": ["common/base"],
    "common/http": ["common/base"],
    "common/websocket": ["common/http"],

    "server/runtime": ["common/protocol"],
    "server/store": ["server/runtime"],
    "server/store/sql": ["server/store"],
    "server/store/leagues": ["common/contest", "server/store/sql"],
    "server/store/sqlite": ["server/store/leagues"],
    "server/store/postgres": ["server/store/sqlite"],  # To copy a store from it.
    "server/room/state": ["common/snapshot", "common/view", "server/store"],
    "server/room/people": ["server/room/state"],
    "server/room/match": ["common/lookahead", "common/pilot", "server/room/state"],
    "server/room/stream": ["server/room/people"],
    "server/room/saving": ["server/room/match", "server/room/stream"],
    "server/room": ["server/room/saving"],
    "server/session": ["server/store"],
    "server/shard": ["server/room", "server/session"],
    "server/maps": ["server/shard", "server/store/sql"],
    "server/lobby": ["server/maps"],
    "server/cluster": ["server/lobby"],
    "server/league": ["common/worker", "server/shard", "server/store/leagues"],
    "server/net": ["common/net", "common/tls", "common/websocket", "server/session"],
    "server/admin": ["server/league", "server/lobby", "server/net"],
    "server/http": ["client/web", "server/admin"],
    "server/tools": ["common/contest", "server/room", "server/store/postgres"],
    "server/config": ["server/room/state", "server/session", "server/store/postgres"],
    "server/app": ["server/cluster", "server/config", "server/http", "server/league", "server/tools"],

    # Clients are thin, and never use the engine. Bots may, to look ahead.
    "client/session": ["common/view"],
    "client/net": ["client/session", "common/net", "common/tls", "common/websocket"],
    "client/replay": ["common/view"],
    "client/ui": ["client/replay", "client/session"],
    "client/cli": ["client/net"],
    "client/app": ["client/cli", "client/ui"],
    "client/terminal": ["client/app"],
    "client/gui": ["client/app"],
    "client/bot/entries": ["common/contest"],
    "client/bot/online": ["client/cli"],
    "client/bot/play": ["client/bot/online", "common/contest"],
    "client/bot/match": ["client/bot/entries", "client/bot/online", "client/web", "common/worker"],
    "client/bot/submit": ["client/bot/entries", "client/bot/online"],
    "client/bot/watch": ["client/bot/entries", "client/bot/online", "client/replay"],
    "client/bot/ask": ["client/bot/entries", "client/bot/online", "client/replay"],
    "client/bot": ["client/bot/ask", "client/bot/match", "client/bot/play", "client/bot/submit",
                   "client/bot/watch", "client/load"],
    "client/load/report": ["common/base"],
    "client/load": ["client/bot/entries", "client/cli", "client/load/report"],
    "client/web": [],
}

OWN_INCLUDE = re.compile(r'^\s*#\s*include\s*["<]((?:\.\./|common/|server/|client/|tests/)[^">]*)', re.MULTILINE)


def reachable(folder: str) -> set[str]:
    return {folder}.union(*(reachable(other) for other in MAY_INCLUDE.get(folder, [])))


def owner(file: Path) -> str:
    return next((str(folder) for folder in file.parents if str(folder) in MAY_INCLUDE), "/".join(file.parts[:2]))


def violations(root: Path) -> list[str]:
    found = []
    for path in sorted(file for top in ("common", "server", "client") for file in root.glob(f"{top}/**/*.[ch]pp")):
        file = path.relative_to(root)
        folder = owner(file)
        if "node_modules" in file.parts:
            continue
        if folder not in MAY_INCLUDE:
            found.append(f"{file}: add {folder} to the table in {Path(__file__).name}")
        found += [f"{file}: {folder} may not include {header}" for header in OWN_INCLUDE.findall(path.read_text())
                  if ".." in header or owner(Path(header)) not in reachable(folder)]
    return found


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path(__file__).resolve().parent.parent)) or None)
