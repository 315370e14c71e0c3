"""The server's own task."""

import asyncio
import socket

import pytest

from mm_desktop.table.network.inbox import Inbox
from mm_desktop.table.network.limits import Limits
from mm_desktop.table.network.server import Server


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_a_server_that_is_stopped_as_it_starts_leaves_no_reader(steps):
    async def has_reader_left():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            number = listener.fileno()
            task = asyncio.create_task(Server(None, None, Inbox(), Limits()).serve(listener))
            for _ in range(steps):
                await asyncio.sleep(0)
            task.cancel()
            await asyncio.wait([task])
            assert task.cancelled()
            return asyncio.get_running_loop().remove_reader(number)

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        assert not runner.run(has_reader_left())
