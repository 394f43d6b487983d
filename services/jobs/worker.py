"""The program that a worker process runs. It ends when the server does, since its input then closes."""

import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from typing import Any

from core import InputError

from ..cache import SharedCache
from . import job
from .news import Cancelled, News, watched
from .pool import CANCEL

_CACHE_BYTES = 30 << 20


def main() -> None:
    """Do one piece of work after another."""
    channel, sys.stdout = sys.stdout.buffer, sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(10)  # so that drawing pages comes first
    job.pool, job.cache = None, SharedCache(_CACHE_BYTES)
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    cancelled = threading.Event()

    def listen() -> None:
        try:
            while True:
                if (message := pickle.load(sys.stdin.buffer)) == CANCEL:
                    cancelled.set()
                else:
                    cancelled.clear()
                    inbox.put(message)
        except Exception as error:
            if not isinstance(error, EOFError):
                traceback.print_exc()
            os._exit(0)

    def send(message: object) -> None:
        channel.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        channel.flush()

    def relay(news: News) -> None:
        if cancelled.is_set():
            raise Cancelled
        send(news)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            with watched(relay):
                send((inbox.get()(), None))
        except InputError as problem:
            send((None, problem))
        except (Exception, Cancelled):
            send((None, RuntimeError(traceback.format_exc())))


if __name__ == "__main__":
    main()
