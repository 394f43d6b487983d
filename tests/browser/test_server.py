"""What `kit/server.py` adds to Streamlit's server."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import STREAMLIT_RUN, serve
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from benchmarks.visitor import visit


@pytest.fixture(scope="module")
def quiet():
    with serve([*STREAMLIT_RUN, "--server.disconnectedSessionTTL=4", "--server.baseUrlPath=poker"]) as address:
        yield f"{address}/poker"


def test_the_channel_takes_only_a_live_sessions_ticket_and_a_closed_tab_is_freed_with_no_other_visitor(quiet):
    async def first_slide(ticket):
        async with connect(f"ws{quiet[4:]}/_stcore/class", proxy=None) as channel:
            await channel.send(ticket)
            return await channel.recv()

    async def lesson():
        async with visit(quiet, "classroom") as coach, visit(quiet, "classroom") as student:
            await coach.run(press="Open a room")
            student.fill("Room code", code := re.findall(r'room-code">([\w-]+)', coach.text)[0])
            student.fill("Your name", "Teal")
            await student.run(press="Join")
            ticket = json.loads(student.live.json)["ticket"]
            assert "You are in" in await first_slide(ticket)
            with pytest.raises(ConnectionClosed):
                await first_slide(code)
        assert "You are in" in await first_slide(ticket)
        with pytest.raises(ConnectionClosed):
            async with asyncio.timeout(30):
                while await first_slide(ticket):
                    await asyncio.sleep(0.3)

    with ThreadPoolExecutor(1) as pool:  # Playwright may have this thread's event loop
        pool.submit(asyncio.run, lesson()).result()
