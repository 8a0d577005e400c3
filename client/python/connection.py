"""Frames over TCP or TLS. See "Frames" and "Limits" in docs/protocol.md."""

import socket
import ssl
import time

from snakepit.v1 import wire_pb2 as wire

MAX_FRAME_BYTES = 1 << 20
PING_SECONDS = 3.0
SILENCE_SECONDS = 15.0


class Connection:
    def __init__(self, host: str, port: int, tls: ssl.SSLContext | None, certified_as: str) -> None:
        self._socket = socket.create_connection((host, port), timeout=PING_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self._socket = tls.wrap_socket(self._socket, server_hostname=certified_as)
        self._unread = bytearray()
        self._sent_at = self._heard_at = time.monotonic()

    def close(self) -> None:
        self._socket.close()

    def send(self, message: wire.ClientMessage) -> None:
        body = message.SerializeToString()
        size, prefix = len(body), bytearray()
        while size >= 0x80:
            prefix.append(size & 0x7f | 0x80)
            size >>= 7
        self._socket.sendall(prefix + bytes([size]) + body)
        self._sent_at = time.monotonic()

    def receive(self) -> wire.ServerMessage:
        """Waits for the next message, pinging so that the server keeps the connection."""
        size = 0
        for shift in (0, 7, 14):
            byte = self._read(1)[0]
            size |= (byte & 0x7f) << shift
            if byte < 0x80:
                break
        if byte >= 0x80 or size > MAX_FRAME_BYTES:
            raise ConnectionError("that is not a Snakepit server")
        return wire.ServerMessage.FromString(self._read(size))

    def _read(self, count: int) -> bytes:
        while len(self._unread) < count:
            if time.monotonic() - self._heard_at > SILENCE_SECONDS:
                raise ConnectionError("the server went silent")
            if time.monotonic() - self._sent_at > PING_SECONDS:
                self.send(wire.ClientMessage(ping=wire.Ping()))
            try:
                chunk = self._socket.recv(65536)
            except TimeoutError:
                continue
            if not chunk:
                raise ConnectionError("the server closed the connection")
            self._unread += chunk
            self._heard_at = time.monotonic()
        data = bytes(self._unread[:count])
        del self._unread[:count]
        return data
