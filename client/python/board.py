"""What a room's snapshots add up to. See "Applying a delta" in docs/protocol.md."""

from collections import deque
from dataclasses import dataclass, field
from typing import Iterable, Iterator

from snakepit.v1 import board_pb2 as pb

Cell = tuple[int, int]

STEPS: dict[int, Cell] = {
    pb.DIRECTION_UP: (0, -1),
    pb.DIRECTION_RIGHT: (1, 0),
    pb.DIRECTION_DOWN: (0, 1),
    pb.DIRECTION_LEFT: (-1, 0),
}


@dataclass
class Snake:
    status: pb.Status = field(default_factory=pb.Status)
    cells: deque[Cell] = field(default_factory=deque)  # Head first. Teammates may share cells.


class Board:
    def __init__(self, keyframe: pb.Keyframe) -> None:
        self.tick: int = keyframe.tick
        self.width: int = keyframe.width
        self.height: int = keyframe.height
        self.origin: int = keyframe.origin
        self.traits: pb.Traits = keyframe.traits
        self.health: bytes = keyframe.health
        self.snakes = [Snake() for _ in range(keyframe.seats)]
        self.items: dict[Cell, int] = {(item.x, item.y): item.kind for item in keyframe.items}
        self.ground: dict[Cell, int] = {}  # Open ground is left out.
        # Where a head lands that enters a warp going up, right, down and left. Empty if the server draws it.
        self.warps: dict[Cell, list[Cell]] = {(warp.x, warp.y): [(end.x, end.y) for end in warp.exits]
                                              for warp in keyframe.warps}
        start = 0
        for ground, count in zip(keyframe.ground[::2], keyframe.ground[1::2]):
            for index in range(start, start + count):
                put(self.ground, (self.origin + index % self.width, index // self.width), ground)
            start += count
        self._set_snakes(keyframe.statuses, keyframe.bodies)

    def apply(self, delta: pb.Delta) -> None:
        self.tick = delta.tick
        if delta.scrolled:
            self._scroll()
        self._move(delta.moves, ends_of(delta.jumps))
        for meal in delta.meals:
            self.items.pop(self.snakes[meal.seat].cells[0], None)
        for death in delta.deaths:
            self.snakes[death.seat].cells.clear()
        self._set_snakes(delta.statuses, delta.bodies)
        for patch in delta.patches:
            put(self.ground, (patch.x, patch.y), patch.ground)
        for item in delta.items:
            put(self.items, (item.x, item.y), item.kind)
        self.health = delta.health or self.health

    def neighbour(self, cell: Cell, direction: int) -> Cell:
        x, y = cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]
        return (x % self.width, y % self.height) if self.traits.wrap else (x, y)

    def step(self, cell: Cell, direction: int) -> Cell:
        """Where a head lands: on the neighbour, or beyond it if that is a warp whose exit is known."""
        entered = self.neighbour(cell, direction)
        exits = self.warps.get(entered)
        return exits[direction - 1] if exits else entered

    def check(self) -> int:
        """The value that the last snapshot's `check` must equal."""
        total = sum(term(2, ground, cell) for cell, ground in self.ground.items())
        total += sum(term(3, kind, cell) for cell, kind in self.items.items())
        for seat, snake in enumerate(self.snakes):
            if snake.cells:
                health = self.health[seat] if self.traits.health else 0
                total += sum(term(1, seat, cell) for cell in snake.cells)
                total += mix(term(4, seat, snake.cells[0])
                             + (snake.status.score << 32) + (snake.status.growing << 8) + health)
        return mix(total + self.tick) & 0xffffffff

    def _scroll(self) -> None:
        for y in range(self.height):
            self.ground.pop((self.origin, y), None)
            self.items.pop((self.origin, y), None)
        self.origin += 1

    def _move(self, moves: bytes, jumps: dict[int, Cell]) -> None:
        alive = [seat for seat, snake in enumerate(self.snakes) if snake.status.state == pb.SNAKE_STATE_ALIVE]
        for seat, direction in zip(alive, unpack(moves)):
            snake = self.snakes[seat]
            snake.cells.appendleft(jumps.get(seat) or self.neighbour(snake.cells[0], direction))
            if snake.status.growing:
                snake.status.growing -= 1
                snake.status.cells += 1

    def _set_snakes(self, statuses: Iterable[pb.Status], bodies: Iterable[pb.Body]) -> None:
        for status in statuses:
            self.snakes[status.seat].status.CopyFrom(status)
        for snake in self.snakes:
            while len(snake.cells) > snake.status.cells:
                snake.cells.pop()
        for body in bodies:
            snake = self.snakes[body.seat]
            snake.cells = deque([(body.x, body.y)])
            jumps = ends_of(body.jumps)
            for index, direction in zip(range(snake.status.cells - 1), unpack(body.path)):
                snake.cells.append(jumps.get(index) or self.neighbour(snake.cells[-1], direction))


def ends_of(jumps: Iterable[pb.Jump]) -> dict[int, Cell]:
    return {jump.index: (jump.x, jump.y) for jump in jumps}


def put(layer: dict[Cell, int], cell: Cell, kind: int) -> None:
    """Kind 0, which is open ground or no item, clears the cell."""
    if kind:
        layer[cell] = kind
    else:
        layer.pop(cell, None)


def unpack(packed: bytes) -> Iterator[int]:
    return ((byte >> shift & 3) + 1 for byte in packed for shift in (0, 2, 4, 6))


def mix(value: int) -> int:
    value %= 2**64
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9 % 2**64
    value = (value ^ value >> 27) * 0x94d049bb133111eb % 2**64
    return value ^ value >> 31


def term(tag: int, what: int, cell: Cell) -> int:
    return mix(tag << 56 | what << 48 | cell[1] << 32 | cell[0])
