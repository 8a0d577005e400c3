"""Fills a server with lasting rooms, as people would make them: each with a lobby and a password."""

import socket
from typing import BinaryIO

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

ROOMS_EACH = 20
CHALLENGE, PONG, ERROR = 16, 5, 9  # Fields of ServerMessage in wire.proto, as the numbers below are of its requests.


def varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def sized(payload: bytes) -> bytes:
    return varint(len(payload)) + payload


def field(number: int, value: int | bytes) -> bytes:
    return varint(number << 3) + varint(value) if isinstance(value, int) else varint(number << 3 | 2) + sized(value)


def read_varint(stream: BinaryIO) -> int:
    byte = stream.read(1)[0]
    return byte if byte < 128 else byte & 127 | read_varint(stream) << 7


def await_message(stream: BinaryIO, number: int) -> bytes:
    while not (message := stream.read(read_varint(stream))).startswith(varint(number << 3 | 2)):
        if message.startswith(varint(ERROR << 3 | 2)):
            raise OSError(f"the server refused: {message!r}")
    return message


def make_lasting_rooms(port: int, rooms: int) -> None:
    key = Ed25519PrivateKey.generate()
    public_key = key.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)
    for first in range(0, rooms, ROOMS_EACH):
        name = f"owner {first}".encode()
        with socket.create_connection(("127.0.0.1", port), timeout=60) as line, line.makefile("rb") as stream:
            line.sendall(sized(field(4, field(1, 1) + field(2, name) + field(8, public_key))))
            nonce = await_message(stream, CHALLENGE)[-32:]
            requests = [field(18, field(1, key.sign(b"snakepit name proof" + nonce + public_key + name)))]
            for number in range(first, min(first + ROOMS_EACH, rooms)):
                join = field(1, f"class {number}".encode()) + field(2, field(13, 1)) + field(5, b"moss")
                requests += [field(6, join), field(7, b"")]
            line.sendall(b"".join(map(sized, [*requests, field(2, b"")])))
            await_message(stream, PONG)
