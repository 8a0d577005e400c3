"""Misbehaving peers for a test server on loopback. Each reconnects when dropped. At the end it prints their totals."""

import argparse
import asyncio
import json
import random
import signal
import socket
import ssl
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

REDIAL_SECONDS = 0.05


def varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def framed(payload: bytes) -> bytes:
    return varint(len(payload)) + payload


def field(number: int, value: int | bytes = b"") -> bytes:
    return varint(number << 3) + varint(value) if isinstance(value, int) else varint(number << 3 | 2) + framed(value)


# The numbers are those of wire.proto and room.proto. The Hello is a load player's, which needs no name.
HELLO = framed(field(4, field(1, 1) + field(4, 3)))
TURN, PING, RESYNC, LEAVE = (framed(field(*body)) for body in ((1, field(1, 1)), (2, b""), (8, b""), (7, b"")))
LIST_ROOMS, LEADERBOARD = framed(field(5)), framed(field(14, field(1, b"classic")))
JOIN = framed(field(6, field(1, b"brawl") + field(2, field(5, 64))))
# A generated arena with much food, so that each keyframe is several kilobytes.
ARENA = field(1, b"classic") + field(2, 96) + field(3, 64) + field(6, 256) + field(9, b"random") + field(11, 8)
WATCH = framed(field(6, field(1, b"gallery") + field(2, ARENA) + field(3, 1)))


@dataclass
class Line:
    """One connection. Sending fails once the server has closed it."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    totals: Counter[str]

    async def send(self, data: bytes, then_wait: float = 0) -> None:
        self.writer.write(data)
        self.totals["bytes"] += len(data)
        await self.writer.drain()
        await asyncio.sleep(then_wait)

    async def dismissal(self) -> None:
        while await self.reader.read(1 << 16):
            pass


async def garbage(line: Line, chance: random.Random) -> None:
    noise = chance.randbytes(chance.choice((1, 40, 1000, 60_000)))
    await line.send(chance.choice((noise, framed(noise), HELLO + noise, HELLO + JOIN + framed(noise))))
    line.writer.write_eof() if line.writer.can_write_eof() else await line.send(b"\xff" * 5)
    await line.dismissal()


async def flood(line: Line, chance: random.Random) -> None:
    start, request = chance.choice(((b"", PING), (b"", LIST_ROOMS), (b"", LEADERBOARD), (b"", JOIN + LEAVE),
                                    (JOIN, TURN), (WATCH, RESYNC)))
    await line.send(HELLO + start + request * (65_536 // len(request)))
    await line.dismissal()


async def drip(line: Line, chance: random.Random) -> None:
    if chance.random() < 0.5:
        await line.send(HELLO)
    for byte in HELLO + WATCH:
        await line.send(bytes([byte]), then_wait=1)


async def deaf(line: Line, chance: random.Random) -> None:
    """Asks for keyframes just under the rate limit, and reads none."""
    line.writer.transport.pause_reading()  # type: ignore[attr-defined]
    await line.send(HELLO + WATCH)
    while True:
        await line.send(RESYNC, then_wait=chance.uniform(0.11, 0.15))


MANNERS = (garbage, flood, drip, deaf)


async def misbehave(index: int, port: int, tls: ssl.SSLContext | None, totals: Counter[str]) -> None:
    manner, chance = MANNERS[index % len(MANNERS)], random.Random(index)
    while True:
        with suppress(OSError), socket.socket() as raw:
            raw.setblocking(False)
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096 if manner is deaf else 1 << 18)
            await asyncio.get_running_loop().sock_connect(raw, ("127.0.0.1", port))
            # One in four speaks in the clear even to a server that wants a handshake.
            secure = tls if chance.random() < 0.75 else None
            reader, writer = await asyncio.open_connection(sock=raw, ssl=secure, server_hostname=secure and "127.0.0.1")
            totals[manner.__name__] += 1
            try:
                await manner(Line(reader, writer, totals), chance)
            finally:
                writer.transport.abort()
        await asyncio.sleep(REDIAL_SECONDS)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("--peers", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60, help="it also ends on SIGTERM")
    parser.add_argument("--ca", help="speak TLS")
    arguments = parser.parse_args()

    totals: Counter[str] = Counter()
    tls = ssl.create_default_context(cafile=arguments.ca) if arguments.ca else None
    peers = asyncio.gather(*(misbehave(index, arguments.port, tls, totals) for index in range(arguments.peers)))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, peers.cancel)
    print("Misbehaving", file=sys.stderr)
    with suppress(asyncio.TimeoutError, asyncio.CancelledError):
        await asyncio.wait_for(peers, arguments.seconds)
    print(json.dumps(totals))


if __name__ == "__main__":
    asyncio.run(main())
