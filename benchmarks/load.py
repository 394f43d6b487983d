"""A crowd on one server, over loopback. `python -m benchmarks.load [SECONDS]` takes about two minutes plus SECONDS."""

import asyncio
import itertools
import random
import re
import sys
import time
from contextlib import AsyncExitStack

import numpy as np
import psutil

from core.spots.saved import Saved
from pages.ui.kit.presets import FINAL_TABLE, PRESETS
from tests.serving import start

from .visitor import Visitor, visit

EDITORS, STUDENTS, EDIT_SECONDS = 25, 50, 5
_VIEWS = ("values", "places", "pressure", "deal", "monte_carlo")
_stacks = itertools.count(1_000_000, 37)  # so that every edit is new to the cache


def query(page: str, **settings: str) -> str:
    """A link to the nine-handed final table."""
    return f"s={Saved(FINAL_TABLE, page, settings).to_link()}"


def report(case: str, seconds: list[float]) -> None:
    """Print one row of results."""
    median, high, worst = 1000 * np.percentile(seconds, [50, 95, 100])
    print(
        f"{case:<52}{len(seconds):>5} times: median {median:,.0f}, 95% {high:,.0f}, worst {worst:,.0f} ms", flush=True
    )


async def edit(address: str, page: str, view: str, every: float, seconds: float) -> list[float]:
    """One person changing a stack, on average `every` so many seconds. Each visit lasts at most a minute."""
    times, end = [], time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        await asyncio.sleep(random.uniform(0, every))
        async with visit(address, page, query(page, view=view)) as visitor:
            leaves = time.monotonic() + min(left, 60)
            while time.monotonic() < min(leaves, end):
                before = visitor.query
                visitor.edit_stack(next(_stacks))
                times.append(await visitor.run())
                if visitor.query == before:
                    raise RuntimeError("An edit did not reach the spot.")
                await asyncio.sleep(every * random.uniform(0.8, 1.2) - times[-1])
    return times


async def crowd(address: str, seconds: float, *, solver: bool) -> None:
    """The editors, spread over the calculator's tabs, and perhaps someone solving without a pause."""
    editors = (edit(address, "icm_calculator", _VIEWS[n % len(_VIEWS)], EDIT_SECONDS, seconds) for n in range(EDITORS))
    solves, *times = await asyncio.gather(edit(address, "push_fold", "range", 0, seconds * solver), *editors)
    report(f"{EDITORS} people editing" + ", while one solves" * solver, [*itertools.chain(*times)])
    if solver:
        report("  the nine-handed solves", solves)


async def classroom(address: str, server: psutil.Process) -> None:
    """From the coach's action until each student's whole page has arrived."""
    async with AsyncExitStack() as stack:
        coach = await stack.enter_async_context(visit(address, "classroom"))
        await coach.run(press="Open a room")
        code = re.findall(r'room-code">([\w-]+)', coach.text)[0]
        students = [
            await stack.enter_async_context(visit(address, "classroom", f"room={code}")) for _ in range(STUDENTS)
        ]
        for student in students:
            student.fill("Your name", "Teal")
            await student.run(press="Join")
        used = sum(server.cpu_times()[:2])
        await asyncio.sleep(10)
        print(f"An idle student takes {10 * (sum(server.cpu_times()[:2]) - used) / STUDENTS:.2f}% of a core")
        for page, spot in (
            ("icm_calculator", FINAL_TABLE),
            ("push_fold", PRESETS["Short stacks with bounties"]),
            ("all_in", FINAL_TABLE),
        ):
            coach.page, coach.query = page, f"s={Saved(spot, page).to_link()}"
            await _followed(coach, students)
            await _followed(coach, students, press="Reveal")
            times = []
            for _ in range(6):
                await asyncio.sleep(random.uniform(1, 2))
                coach.edit_stack(next(_stacks))
                times += await _followed(coach, students)
            report(f"{STUDENTS} students following an edit on {page}", times)


async def _followed(coach: Visitor, students: list[Visitor], press: str = "") -> list[float]:
    start, waits = time.perf_counter(), [student.redrawn(student.runs) for student in students]
    await asyncio.gather(coach.run(press=press), *waits)
    if not all("poker-table" in student.text for student in students):
        raise RuntimeError("A student did not get the coach’s table.")
    return [student.drawn_at - start for student in students]


async def measure(address: str, server: psutil.Process, seconds: float) -> None:
    """The class, the crowd alone, and then the crowd with a solver while memory is read each minute."""
    await classroom(address, server)
    await crowd(address, min(seconds, 45), solver=False)
    running = asyncio.create_task(crowd(address, seconds, solver=True))
    megabytes = []
    while not running.done():
        await asyncio.wait([running], timeout=60)
        megabytes.append(sum(each.memory_info().rss for each in (server, *server.children())) >> 20)
    await running
    print(f"Resident memory with the workers, each minute, in MB: {megabytes}")


def main() -> None:
    """Start a server of its own."""
    random.seed(1)
    with start() as server:
        asyncio.run(measure(server.address, psutil.Process(server.process.pid), float([*sys.argv, "60"][1])))


if __name__ == "__main__":
    main()
