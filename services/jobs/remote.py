"""Jobs for workers on other machines, through RQ.

RQ only hands out tickets. It takes over a minute to miss a dead worker, so each job has its own heartbeat.
"""

import inspect
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, get_type_hints

import rq
from redis import RedisError
from rq.serializers import JSONSerializer

from core import InputError

from ..redis_link import connect, reachable
from ..turns import BusyError, OverTimeError
from .news import News
from .wire import BEAT_SECONDS, LEASE_SECONDS, Message, Request, keys, pack, queue_name, unpack

DOWN = "This server cannot reach its job queue just now, so it cannot solve or review. Other pages still work."
_NO_WORKER = "No worker is taking jobs for this server, so it cannot solve or review. Other pages still work."
_TRIES, _LOOK_SECONDS = 3, 0.1


class Queue:
    """A worker that is `silent` for so many seconds is taken for dead, and its job goes to another."""

    def __init__(self, url: str, most_seconds: float, silent: float = 5) -> None:
        self._redis, self._most_seconds, self._silent = connect(url, 2), most_seconds, silent
        self._queue = rq.Queue(queue_name(), self._redis, serializer=JSONSerializer)

    def run(self, work: partial[Any], watch: Callable[[News], None]) -> Any:
        """As `Pool.run`, for one of `TASKS`."""
        given = inspect.signature(work.func).bind(*work.args, **work.keywords).arguments
        arguments = {name: pack(value) for name, value in given.items() if name != "progress"}
        request, kind = pack(Request(work.func.__name__, arguments)), get_type_hints(work.func)["return"]
        deadline = time.monotonic() + self._most_seconds

        def hear(message: Message) -> None:
            if time.monotonic() > deadline:
                raise OverTimeError(self._most_seconds)
            watch(News(message.text, message.done, message.value and unpack(message.value, kind)))

        for _ in range(_TRIES):
            with reachable(BusyError, DOWN):
                ending = self._try(request, hear)
            if ending and ending.value:
                return unpack(ending.value, kind)
            if ending:
                raise (InputError if ending.kind == "refused" else RuntimeError)(ending.text)
        raise BusyError(f"{_TRIES} workers stopped while doing this, perhaps for lack of memory. Reload to try again.")

    def _try(self, request: bytes, hear: Callable[[Message], None]) -> Message | None:
        ticket = secrets.token_hex(12)
        wanted, messages = keys(ticket)
        self._redis.set(wanted, request, ex=LEASE_SECONDS)
        try:
            lives: dict[str, Any] = {"ttl": round(self._most_seconds), "result_ttl": 0, "failure_ttl": 60}
            self._queue.enqueue("chipworth", ticket, job_id=ticket, job_timeout=round(self._most_seconds), **lives)
            return self._follow(ticket, hear)
        finally:
            with suppress(RedisError):  # they expire anyway
                self._redis.delete(wanted, messages)

    def _follow(self, ticket: str, hear: Callable[[Message], None]) -> Message | None:
        wanted, messages = keys(ticket)
        last = Message()
        began = heard = renewed = time.monotonic()
        while (now := time.monotonic()) - heard < self._silent:
            if now - renewed > BEAT_SECONDS:
                renewed = now
                if not self._redis.expire(wanted, LEASE_SECONDS):
                    return None
                if self._queue.get_job_position(ticket) is not None:
                    heard, last = now, Message(text="Waiting for a worker…")
                    if now - began > self._silent and not rq.Worker.all(queue=self._queue, serializer=JSONSerializer):
                        raise BusyError(_NO_WORKER)
            if popped := self._redis.blpop([messages], _LOOK_SECONDS):
                heard, last = time.monotonic(), unpack(popped[1], Message)
                if last.kind != "news":
                    return last
            hear(last)
            last.value = None
        return None
