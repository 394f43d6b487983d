"""The program that a worker process runs. It ends when the server does, since its input then closes."""

import gc
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import BinaryIO

from core import InputError

from ..cache import SharedCache
from ..processes import FOR_SOLVING
from . import job
from .pool import CANCEL, Outcome
from .progress import Cancelled, Status, watched

_CACHE_BYTES = 30 << 20
_ALLOCATIONS_PER_COLLECTION = 50_000  # at the usual 700, collecting takes 3% of a preflop solve


class _Server:
    """This worker's line to the server that started it."""

    def __init__(self) -> None:
        self._from_server, self._to_server = _take_pipes()
        self._work: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._cancelled = threading.Event()
        threading.Thread(target=self._listen, daemon=True).start()

    def next_work(self) -> Callable[[], object]:
        """Wait for a function to call."""
        return self._work.get()

    def send(self, message: Status | Outcome) -> None:
        """Write a message to the server's pipe."""
        self._to_server.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        self._to_server.flush()

    def watch(self, status: Status) -> None:
        """Send the work's status, or stop the work if the server has cancelled it."""
        if self._cancelled.is_set():
            raise Cancelled
        self.send(status)

    def _listen(self) -> None:
        try:
            while True:
                message = pickle.load(self._from_server)
                if message == CANCEL:
                    self._cancelled.set()
                else:
                    self._cancelled.clear()
                    self._work.put(message)
        except Exception as error:
            if not isinstance(error, EOFError):
                traceback.print_exc()
            os._exit(0)


def main() -> None:
    """Do one piece of work after another. The first argument is how far to lower the process's priority."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    job.pool = None
    job.cache = SharedCache(_CACHE_BYTES)
    server = _Server()
    if FOR_SOLVING in sys.argv:
        _load_numba()
    while True:
        work = server.next_work()
        try:
            with watched(server.watch):
                result = work()
            server.send(Outcome(result))
        except InputError as problem:
            server.send(Outcome(error=problem))
        except (Exception, Cancelled):
            server.send(Outcome(error=RuntimeError(traceback.format_exc())))


def _load_numba() -> None:
    """Load all of Numba, most of which waits until the first function is compiled or read from the cache."""
    import numba

    numba.njit(lambda: 0)()


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the pipes from and to the server off standard input and output, where any library can touch them.

    On Windows, loading SciPy's Fortran library inspects standard input, and so waits for as long as another thread is
    reading it. On any system, whatever was printed would land in the middle of a pickle.
    """
    standard_input = sys.stdin.fileno()
    standard_output = sys.stdout.fileno()
    from_server = os.fdopen(os.dup(standard_input), "rb")
    to_server = os.fdopen(os.dup(standard_output), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, standard_input)
    os.close(nothing)
    os.dup2(sys.stderr.fileno(), standard_output)
    return from_server, to_server


if __name__ == "__main__":
    main()
