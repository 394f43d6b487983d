"""Where a function runs, and whether it has to. `docs/hosting.md` lists the limits."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

from core import Spot

from ..cache import SharedCache
from ..turns import Turn, Turns
from .news import News, tell, visitor
from .pool import Pool

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

LARGE_FIELD = 2_000
WAITING = "Waiting for other calculations on this server to finish…"

turns = Turns(slots=2, most_waiting=100, fair_seconds=20)
cache = SharedCache(100 << 20)
pool: Pool | None = Pool(most_seconds=120)  # None inside a worker, which does its own work


class Job(Generic[Arguments, Result]):
    """A pure function, computed once for each set of arguments and shared by all visitors.

    It runs in a worker if it is `slow`, or is given a large spot. If it takes `progress`, that is passed for it.
    """

    def __init__(
        self, function: Callable[Arguments, Result], label: str = "Working it out…", *, slow: bool = False
    ) -> None:
        self._function, self._label, self._slow = function, label, slow
        takes_progress = "progress" in inspect.signature(function).parameters
        self._progress: dict[str, Any] = {"progress": partial(tell, label)} if takes_progress else {}

    def __call__(self, *arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        work: Callable[[], Result] = partial(self._function, *arguments, **options, **self._progress)
        elsewhere = self._slow or any(isinstance(given, Spot) and is_large(given) for given in arguments)
        inputs = (self._function, arguments, *sorted(options.items()))
        if pool is None or not elsewhere:
            return cache.get(inputs, lambda _: work(), nullcontext, partial(tell, self._label))
        return cache.get(inputs, partial(_in_worker, work, self._label), turn, partial(tell, self._label))


def run(work: Callable[[], Result], label: str) -> Result:
    """In a worker and with no cache, for what belongs to one visitor."""
    with turn() as taken:
        return _in_worker(work, label, taken)


def is_large(spot: Spot) -> bool:
    """Whether any work on this spot would hold up other visitors."""
    return max(len(spot.stacks), spot.places) > LARGE_FIELD or spot.future_game is not None


@contextmanager
def turn() -> Iterator[Turn]:
    """Wait for this visitor's turn at heavy work."""
    with turns.take(visitor.get(), partial(tell, WAITING)) as taken:
        yield taken


def warm_up() -> None:
    """Have a worker ready."""
    if pool:
        pool.warm_up()


def _in_worker(work: Callable[[], Result], label: str, taken: Turn) -> Result:
    def watch(news: News) -> None:
        turns.give_way(taken)
        tell(news.label or label, news.done, news.interim)

    result: Result = pool.run(work, watch) if pool else work()
    return result
