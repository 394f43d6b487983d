"""Results that all visitors share. A result is found only by its exact inputs, so it tells nobody anything new."""

import copy
import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, suppress
from functools import partial
from operator import itemgetter
from typing import Any, TypeVar

from cachetools import LRUCache

from core import InputError

from .sizes import size_of
from .turns import BusyError

Result = TypeVar("Result")
Taken = TypeVar("Taken")
_LOOK_SECONDS = 0.25
_ENTRY_BYTES = 20_000  # for what a result works out and keeps later, and for what `size_of` cannot see


class _Key:
    """Hashed once, and outside the lock: a large field has 100,000 players to go through."""

    def __init__(self, parts: Hashable) -> None:
        self._parts, self._hash = parts, hash(parts)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Key) and self._parts == other._parts


class SharedCache:
    """Bounded in bytes, inputs included. Of identical requests that arrive together, one does the work."""

    def __init__(self, most_bytes: int) -> None:
        self._kept: LRUCache[_Key, tuple[Any, int]] = LRUCache(most_bytes, itemgetter(1))
        self._in_hand: dict[_Key, threading.Event] = {}
        self._lock = threading.Lock()

    def get(
        self,
        inputs: Hashable,
        compute: Callable[[Taken], Result],
        turn: Callable[[], AbstractContextManager[Taken]],
        waiting: Callable[[], None],
    ) -> Result:
        """The work is done within `turn`. Bad input is remembered too; after any other failure the next takes over."""
        key = _Key(inputs)
        while True:
            with self._lock:
                kept, in_hand = self._kept.get(key), self._in_hand.get(key)
            if kept:
                result: Result = _delivered(kept[0])
                return result
            if in_hand:
                if not in_hand.wait(_LOOK_SECONDS):
                    waiting()
                continue
            # The turn comes first, so that nobody who holds one waits for work that has none.
            with turn() as taken:
                if self._claim(key):
                    return _delivered(self._compute(key, inputs, partial(compute, taken)))

    def _claim(self, key: _Key) -> bool:
        with self._lock:
            if key in self._kept or key in self._in_hand:
                return False
            self._in_hand[key] = threading.Event()
            return True

    def _compute(self, key: _Key, inputs: Hashable, compute: Callable[[], Result]) -> Result | InputError:
        try:
            result = _attempted(compute)
            size = size_of((inputs, result)) + _ENTRY_BYTES
            with self._lock, suppress(ValueError):  # larger than the whole cache
                self._kept[key] = (result, size)
            return result
        finally:
            with self._lock:
                self._in_hand.pop(key).set()


def _attempted(compute: Callable[[], Result]) -> Result | InputError:
    try:
        return compute()
    except BusyError:
        raise
    except InputError as problem:
        return copy.copy(problem)  # without its traceback, which would keep every frame alive


def _delivered(outcome: Result | InputError) -> Result:
    if isinstance(outcome, InputError):
        raise copy.copy(outcome)  # callers add to its message
    return outcome
