"""A crowd on one server, over loopback. `python -m benchmarks.load [SECONDS]` takes about two minutes plus SECONDS."""

import asyncio
import itertools
import random
import sys
import time
from collections import Counter

import psutil

from core.spots.saved import Saved
from pages.ui.kit.presets import FINAL_TABLE, PRESETS
from pages.ui.tools.catalog import TOOLS
from tests.serving import start

from .timing import report_spread
from .visitor import visit

EDITORS, EDIT_SECONDS = 25, 5
_VIEWS = ("values", "places", "pressure", "deal", "monte_carlo")
_stacks = itertools.count(1_000_000, 37)  # so that every edit is new to the cache


def query(page: str, **settings: str) -> str:
    """A link to the nine-handed final table."""
    return f"s={Saved(FINAL_TABLE, page, settings).to_link()}"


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


async def crowd(address: str, seconds: float, solvers: int) -> None:
    """The editors, spread over the calculator's tabs, and people solving without a pause."""
    editors = (edit(address, "icm_calculator", _VIEWS[n % len(_VIEWS)], EDIT_SECONDS, seconds) for n in range(EDITORS))
    times = await asyncio.gather(*editors, *(edit(address, "push_fold", "range", 0, seconds) for _ in range(solvers)))
    report_spread(f"{EDITORS} people editing, while {solvers} solve", [*itertools.chain(*times[:EDITORS])])
    if solvers:
        report_spread("  the nine-handed solves", [*itertools.chain(*times[EDITORS:])])


def megabytes(server: psutil.Process) -> int:
    """Resident in the server and its workers, on Linux. A file that several of them map is counted once."""
    private, files = 0, Counter[str]()
    for process in (server, *server.children()):
        maps = process.memory_maps()
        private += sum(each.anonymous for each in maps)
        files |= Counter({each.path: each.rss - each.anonymous for each in maps})
    return round((private + files.total()) / 1e6)


async def measure(address: str, server: psutil.Process, seconds: float) -> None:
    """One visitor on every tool, the crowd alone, and then the crowd with two solving while memory is read."""
    for name, tool in TOOLS.items():
        for view in tool.views:
            saved = Saved(PRESETS.get(tool.example, FINAL_TABLE), name, {"view": view})
            async with visit(address, name, f"s={saved.to_link()}"):
                pass
    print(f"After one visitor has opened every tab of every tool: {megabytes(server)} MB", flush=True)
    await crowd(address, min(seconds, 45), 0)
    running, readings = asyncio.create_task(crowd(address, seconds, 2)), []
    while not running.done():
        await asyncio.wait([running], timeout=60)
        readings.append(megabytes(server))
    await running
    print(f"Each minute, in MB: {readings}")


def main() -> None:
    """Start a server of its own."""
    random.seed(1)
    with start() as server:
        asyncio.run(measure(server.address, psutil.Process(server.process.pid), float([*sys.argv, "60"][1])))


if __name__ == "__main__":
    main()
