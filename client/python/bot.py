"""An example Snakepit bot: it joins a room, verifies every snapshot and heads for the nearest food."""

import argparse
import hashlib
import hmac
import json
import os
import secrets
import ssl
import sys
from dataclasses import asdict, dataclass

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from google.protobuf.message import DecodeError
from snakepit.v1 import board_pb2 as pb, room_pb2 as room, wire_pb2 as wire

from board import STEPS, Board, Cell
from connection import Connection

MAX_REDIRECTS = 8


@dataclass
class Stats:
    snapshots: int = 0
    desyncs: int = 0
    turns: int = 0
    meals: int = 0
    deaths: int = 0


def choose(board: Board, seat: int) -> int | None:
    """The safe direction that leads nearest to food, if any is safe. Put your own ideas here."""
    own = board.snakes[seat]
    passed_through = own.status.team if board.traits.teammates_overlap else None
    taken = {cell for snake in board.snakes if snake is own or snake.status.team != passed_through
             for cell in snake.cells}
    food = [cell for cell, kind in board.items.items() if kind != pb.ITEM_KIND_POISON]

    def safe(cell: Cell) -> bool:
        return (0 <= cell[0] - board.origin < board.width and 0 <= cell[1] < board.height
                and cell not in taken and board.ground.get(cell) in (None, pb.GROUND_HAZARD))

    def distance_to_food(cell: Cell) -> int:
        return min((abs(x - cell[0]) + abs(y - cell[1]) for x, y in food), default=0)

    ways = {direction: board.step(own.cells[0], direction) for direction in STEPS}
    choices = [(distance_to_food(cell), direction) for direction, cell in ways.items() if safe(cell)]
    return min(choices)[1] if choices else None


def answer(connection: Connection, board: Board, seat: int, stats: Stats) -> None:
    state = board.snakes[seat].status.state
    if state == pb.SNAKE_STATE_DEAD and not board.traits.rounds:
        connection.send(wire.ClientMessage(respawn=wire.Respawn()))
    elif state == pb.SNAKE_STATE_ALIVE:
        direction = choose(board, seat) or pb.DIRECTION_UP
        connection.send(wire.ClientMessage(turn=wire.Turn(direction=direction, tick=board.tick + 1)))
        stats.turns += 1


def play(connection: Connection, ticks: int, stats: Stats) -> str | None:
    """Returns the address of another node, if the room is there."""
    seat = 0
    board: Board | None = None
    while not ticks or stats.snapshots < ticks:
        message = connection.receive()
        body = message.WhichOneof("body")
        if body == "error" and (message.error.closing or message.error.outside):
            raise ConnectionError(message.error.message)
        if body == "redirect":
            return str(message.redirect.address)
        if body == "joined":
            seat = message.joined.seat
        if body == "keyframe":
            board, check = Board(message.keyframe), message.keyframe.check
        elif body == "delta" and board:
            board.apply(message.delta)
            check = message.delta.check
            stats.meals += sum(meal.seat == seat for meal in message.delta.meals)
            stats.deaths += sum(death.seat == seat for death in message.delta.deaths)
        else:
            continue
        stats.snapshots += 1
        if board.check() == check:
            answer(connection, board, seat, stats)
        else:
            stats.desyncs += 1
            board = None
            connection.send(wire.ClientMessage(resync=wire.Resync()))
    connection.send(wire.ClientMessage(leave=wire.Leave()))
    return None


def dial(host: str, port: int, tls: ssl.SSLContext | None, first_host: str) -> Connection:
    """A node's certificate may name the node, or the host that was first asked for."""
    try:
        return Connection(host, port, tls, host)
    except ssl.SSLCertVerificationError:
        if host == first_host:
            raise
        return Connection(host, port, tls, first_host)


def prove_name(connection: Connection, host: str, hello: wire.Hello, secret: bytes) -> None:
    """Sends the Hello and answers the Challenge, with a proof that holds only for the host that was dialled."""
    key = Ed25519PrivateKey.from_private_bytes(hmac.digest(secret, b"snakepit name key", "sha256"))
    hello.public_key = key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)
    connection.send(wire.ClientMessage(hello=hello))
    reply = connection.receive()
    if reply.HasField("error"):
        raise ConnectionError(reply.error.message)
    digests = b"".join(hashlib.sha256(part).digest() for part in (host.encode(), hello.device, b"%d" % hello.player))
    signed = b"snakepit host proof" + reply.challenge.nonce + hello.public_key + digests + hello.name.encode()
    mac = hmac.digest(hashlib.sha256(secret).digest(), signed, "sha256")
    connection.send(wire.ClientMessage(proof=wire.Proof(signature=key.sign(signed), secret_mac=mac, host=host)))


def run(args: argparse.Namespace, hello: wire.Hello, secret: bytes, join: wire.Join, stats: Stats) -> None:
    tls = ssl.create_default_context(cafile=args.ca) if args.tls or args.ca else None
    host, port = args.host, args.port
    while join.redirects <= MAX_REDIRECTS:
        connection = dial(host, port, tls, args.host)
        prove_name(connection, host, hello, secret)
        connection.send(wire.ClientMessage(join=join))
        node = play(connection, args.ticks, stats)
        if node is None:
            return
        connection.close()
        host, _, port_text = node.rpartition(":")
        host, port = host.strip("[]"), int(port_text)
        join.redirects += 1
    raise ConnectionError("the server's nodes keep redirecting to each other")


def non_empty(text: str) -> str:
    """An unset shell variable must not turn TLS off, or make a private room public."""
    if not text:
        raise argparse.ArgumentTypeError("it is empty. Fill it in, or leave it out.")
    return text


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=7777)
    parser.add_argument("--room", default="", help="a room to join or make; by default, a quick match")
    parser.add_argument("--mode", default="classic")
    parser.add_argument("--map", default="", help="one of the server's, for a room that has to be made")
    parser.add_argument("--teams", type=int, default=0, help="for a room that has to be made")
    parser.add_argument("--tick-ms", type=int, default=0, help="for a room that has to be made")
    parser.add_argument("--ticks", type=int, default=0, help="stop after this many snapshots")
    parser.add_argument("--tls", action="store_true", help="encrypt, and verify the server's certificate")
    parser.add_argument("--ca", type=non_empty, default=os.environ.get("SNAKEPIT_CA") or None,
                        help="TLS, trusting only this authority")
    parser.add_argument("--password", type=non_empty, default=os.environ.get("SNAKEPIT_PASSWORD") or None,
                        help="the server's")
    parser.add_argument("--room-password", type=non_empty, help="of a private room")
    args = parser.parse_args()

    # A name belongs to the first secret that used it. This bot keeps no secret, so it takes a new name each time.
    hello = wire.Hello(version=1, name=f"python-{secrets.token_hex(3)}", kind=room.PLAYER_KIND_BOT,
                       password=os.fsencode(args.password or ""))
    stats = Stats()
    try:
        settings = room.RoomSettings(mode=args.mode, map=args.map, teams=args.teams, tick_ms=args.tick_ms)
        join = wire.Join(room=args.room, settings=settings, password=os.fsencode(args.room_password or ""))
        run(args, hello, secrets.token_bytes(32), join, stats)
    except (OSError, DecodeError, ValueError, OverflowError) as error:
        print(f"Cannot play on {args.host} port {args.port}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    print(json.dumps(asdict(stats)))
    return 1 if stats.desyncs else 0


if __name__ == "__main__":
    sys.exit(main())
