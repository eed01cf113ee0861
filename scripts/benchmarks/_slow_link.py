"""A proxy on loopback that stands in for the network between a reader and a host."""

import asyncio
import contextlib
import math
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass

_SLACK = 0.005  # seconds by which a sleep may overrun, and not slow the link


@dataclass
class Link:
    """Set `round_trip`, in seconds, at any time. `received` counts the bytes sent to the client.

    All connections share `bits_a_second`, on the way to the client.
    """

    port: int = 0
    round_trip: float = 0
    bits_a_second: float = math.inf
    received: int = 0


@contextlib.contextmanager
def slow_link(port: int) -> Iterator[Link]:
    """Forward a new port on loopback to this one."""
    link, loop = Link(), asyncio.new_event_loop()
    free_at = 0.0

    async def take_turn(size: int) -> None:
        nonlocal free_at
        free_at = max(free_at, time.monotonic() - _SLACK) + 8 * size / link.bits_a_second
        await asyncio.sleep(free_at - time.monotonic())
        link.received += size

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter, down: bool) -> None:
        due = 0.0
        with contextlib.suppress(ConnectionError):
            while chunk := await source.read(2**14):
                if down:
                    await take_turn(len(chunk))
                # Never before the chunk ahead, even if the delay has just been cut.
                due = max(due + 1e-6, time.monotonic() + link.round_trip / 2)
                loop.call_at(due, sink.write, chunk)
        loop.call_at(due + 1e-6, sink.close)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer, False), carry(far_reader, writer, True))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    link.port = server.sockets[0].getsockname()[1]
    try:
        yield link
    finally:
        loop.call_soon_threadsafe(server.close)
