"""A queue for heavy work."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from core import InputError

_LOOK_SECONDS = 0.25


class BusyError(InputError):
    """The server has no room for this now."""


class OverTimeError(BusyError):
    """Work was stopped at the limit."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"This ran past the limit of {seconds:.0f} seconds, so it was stopped. Try a smaller field.")


@dataclass(eq=False)
class Turn:
    """One piece of work."""

    visitor: str
    started: float = 0.0


class Turns:
    """A free slot goes to the visitor who was served longest ago, so that many tabs get no more than one does."""

    def __init__(
        self, slots: int, most_waiting: int, fair_seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._slots, self._most_waiting, self._fair_seconds, self._clock = slots, most_waiting, fair_seconds, clock
        self._running: list[Turn] = []
        self._waiting: list[Turn] = []
        self._served: dict[str, float] = {}
        self._changed = threading.Condition()

    @contextmanager
    def take(self, visitor: str, waiting: Callable[[], None]) -> Iterator[Turn]:
        """`waiting` is called now and then until there is a slot. It can raise, to leave the queue."""
        turn = Turn(visitor)
        with self._changed:
            own = sum(other.visitor == visitor for other in self._waiting)
            if own >= self._most_waiting or len(self._waiting) >= 3 * self._most_waiting:
                raise BusyError("Too many calculations are waiting on this server. Try again in a minute.")
            self._waiting.append(turn)
        try:
            while not self._start(turn):
                waiting()
            yield turn
        finally:
            with self._changed:
                (self._running if turn in self._running else self._waiting).remove(turn)
                present = {other.visitor for other in (*self._running, *self._waiting)}
                self._served = {name: when for name, when in self._served.items() if name in present}
                self._changed.notify_all()

    def give_way(self, turn: Turn) -> None:
        """Stop work that has had its share while somebody else waits. With nobody waiting it can run on."""
        with self._changed:
            others_wait = any(other.visitor != turn.visitor for other in self._waiting)
        if others_wait and self._clock() - turn.started > self._fair_seconds:
            raise BusyError(
                f"This had run for {self._fair_seconds:.0f} seconds while others were waiting, so it was stopped. "
                "Try a smaller field, come back later, or run Chipworth on your own computer."
            )

    def _start(self, turn: Turn) -> bool:
        def is_next() -> bool:
            first = min(self._waiting, key=lambda other: self._served.get(other.visitor, -float("inf")))
            return len(self._running) < self._slots and first is turn

        with self._changed:
            if not self._changed.wait_for(is_next, _LOOK_SECONDS):
                return False
            self._waiting.remove(turn)
            self._running.append(turn)
            turn.started = self._served[turn.visitor] = self._clock()
            self._changed.notify_all()
            return True
