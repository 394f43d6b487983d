"""Solves and reviews on real queue workers, through a real Redis."""

import os
import pickle
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import pytest
import redis
from daemons import redis_server, redis_url
from examples import level, make_spot, moves, words
from huey import RedisHuey
from huey.serializer import JSONSerializer
from serving import ROOT, free_port

from core import InputError, Range, solve_postflop
from core.analysis.cash.buy_ins import Curve
from core.analysis.cash.table import CashTable
from core.basics.arrays import Floats
from core.hands.actions import Action
from core.hands.rake import Rake
from core.postflop.street import SolvedStreet
from core.preflop.decision_key import DecisionKey
from core.preflop.game import Game
from core.preflop.sizes import ALL_IN_ONLY, Sizes
from core.review.choices import Choice
from core.review.example import example
from core.review.grading import Grade
from core.review.setups import Setup
from core.review.tournament_spots import spots_of
from core.spots.parts import FutureGame
from services.errors import BusyError
from services.jobs import job, wire
from services.jobs.redis_queue import RedisQueue
from services.jobs.remote import Queue
from services.jobs.tasks import TASKS
from services.redis_connection import VARIABLE

TABLE = make_spot([1500, 900, 500], [65, 35], heads=[3, 4, 5], blinds=level(50, 100, 10))
FACING = make_spot([900, 500], blinds=level(50, 100), hero=1, hero_cards="Ah2d", actions=moves("0 900"))
LOCKED = Game.of(TABLE, Sizes(opens=(2,))).with_lock((), Action(0, "fold"), Range.parse("72o"))
LIMPED = make_spot([900, 500], blinds=level(50, 100), actions=moves("0 call", "1 call"))
POLAR = {0: Range.parse("KK"), 1: Range.parse("AA, 44")}
# Each tells its progress early and then goes on, the first for about a second and the other for several.
BRIEF = partial(TASKS["solve"], Game.of(make_spot([2500] * 6, blinds=level(50, 100, 10)), Sizes()))
SLOW = partial(TASKS["solve"], Game.of(make_spot([10_000] * 9, blinds=level(50, 100, 10)), Sizes()))


def quiet(_):
    pass


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def worker(url):
    """A worker's process, once it is waiting on both queues."""
    link, name = redis.Redis.from_url(url), secrets.token_hex(4)
    command = [sys.executable, "-c", "from pages.ui.launcher import work; work()"]
    with subprocess.Popen(command, cwd=ROOT, env={**os.environ, VARIABLE: f"{url}?client_name={name}"}) as process:
        try:
            until(lambda: [(each["name"], each["cmd"]) for each in link.client_list()].count((name, "brpop")) == 2)
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def url_and_worker(tmp_path_factory):
    with redis_server(tmp_path_factory.mktemp("queue")) as server, worker(redis_url(server)) as process:
        yield redis_url(server), psutil.Process(process.pid)


@pytest.fixture(scope="module")
def url(url_and_worker):
    return url_and_worker[0]


CALLS = {
    "solve": lambda: (LOCKED,),
    "solve_with_interim": lambda: (Game.of(TABLE, ALL_IN_ONLY),),
    "solve_street_with_interim": lambda: (solve_postflop(LIMPED, "Qs9h7d3c2s", POLAR).game,),
    "solve_street": lambda: (solve_postflop(LIMPED, "Qs9h7d3c2s", POLAR).game,),
    "sketch_street": lambda: (solve_postflop(LIMPED, "Qs9h7d3c2s", POLAR).game,),
    "stack_chart": lambda: (FACING.before_the_deal(), DecisionKey(0)),
    "buy_in_curve_with_interim": lambda: (CashTable((5, 5)), (5,)),
    "buy_in_curve": lambda: (CashTable((5, 5), Rake(0.05), straddle=2), (5,)),
    "grade": lambda: (Choice(FACING, Action(1, "fold")),),
    "confirm": lambda: (Choice(FACING, Action(1, "fold")), Grade(1, mistake=True, is_unconfirmed=True)),
    "hand_values": lambda: (example().hands, spots_of(example(), Setup(example().prizes)).usual),
    "values_by_model": lambda: (TABLE, "malmuth_weitzman"),
    "orbit_values": lambda: (replace(TABLE, future_game=FutureGame(1)), 2),
}


@pytest.mark.parametrize("name", TASKS)
def test_every_task_gives_what_it_gives_here(url, name):
    work = partial(TASKS[name], *CALLS[name](), **({"everyone": True} if name == "stack_chart" else {}))
    there, here = Queue(url, 60).run(work, quiet), work()
    if isinstance(here, SolvedStreet):
        there, here = list(there.strategies), list(here.strategies)
    if isinstance(here, Curve):
        buttons = [curve.points[0].by_seat[0] for curve in (there, here)]
        there, here = ([*seat.plays, replace(seat, plays=())] for seat in buttons)
    for far, near in zip(*(each if isinstance(each, list) else [each] for each in (there, here)), strict=True):
        assert type(far) is type(near)
        for field in near.__dataclass_fields__:
            if isinstance(value := getattr(near, field), np.ndarray):
                np.testing.assert_allclose(getattr(far, field), value, atol=1e-4, strict=True)
            else:
                assert getattr(far, field) == (pytest.approx(value, abs=1e-4) if isinstance(value, float) else value)


def test_rough_results_arrive_before_the_result(url):
    heard = []
    final = Queue(url, 60).run(partial(TASKS["solve_with_interim"], Game.of(TABLE, Sizes())), heard.append)
    assert {type(status.interim) for status in heard if status.interim} == {type(final)}


def test_bad_input_comes_back_as_itself(url):
    with pytest.raises(InputError, match="needs blinds"):
        Queue(url, 60).run(partial(TASKS["values_by_model"], make_spot([1, 2], [1]), "future_game"), quiet)


def test_a_killed_workers_job_is_run_again_by_the_other(tmp_path):
    with ExitStack() as stack:
        url = redis_url(stack.enter_context(redis_server(tmp_path)))
        first = stack.enter_context(worker(url))

        def replace_the_worker(status):
            if status.done and first.poll() is None:
                first.kill()
                first.wait()
                stack.enter_context(worker(url))

        solved = Queue(url, 60, silent=2).run(BRIEF, replace_the_worker)
        assert (solved.base + 100 * solved.values).sum() == pytest.approx(15_000, abs=0.1)
        assert first.poll() is not None


def test_a_long_job_has_a_process_and_a_queue_of_its_own_and_its_death_is_reported(url_and_worker):
    url, only_worker = url_and_worker
    quick_results = []

    def do_another_and_kill(news):
        if news.done and not quick_results:
            (child,) = only_worker.children()
            child.suspend()  # so that it cannot finish meanwhile
            quick_results.append(Queue(url, 60).run(partial(TASKS["values_by_model"], TABLE, "chips"), quiet))
            child.kill()

    with pytest.raises(BusyError, match="perhaps for lack of memory"):
        Queue(url, 60, is_long=True).run(SLOW, do_another_and_kill)
    assert quick_results[0].values.sum() == pytest.approx(112)


def test_a_job_stops_when_nobody_waits_for_it(url):
    def leave(news):
        if news.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Queue(url, 60).run(SLOW, leave)
    assert Queue(url, 5).run(partial(TASKS["values_by_model"], TABLE, "chips"), quiet).values.sum() == pytest.approx(
        112
    )


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_nothing_from_redis_is_unpickled_or_called_by_name(url, tmp_path):
    link, made = redis.Redis.from_url(url), tmp_path / "made"
    queue = RedisQueue(link, is_long=False)
    # Programs that share this Redis by mistake: one names a function that the worker could import, and one pickles.
    by_name = RedisHuey(queue.huey.name, url=url, serializer=JSONSerializer())
    by_name.task()(os.mkdir)(str(made))
    RedisHuey(queue.huey.name, url=url).task()(os.mkdir)(Touch(made))
    link.set(wire.request_key("x"), pickle.dumps(Touch(made)))
    queue.add("x")
    while (message := wire.unpack(link.blpop(wire.messages_key("x"), 30)[1], wire.Message)).kind == "status":
        pass
    assert (message.kind, made.exists()) == ("failed", False)
    with pytest.raises(ValueError, match="OBJECT"):
        wire.unpack(wire.pack(("|O", [1], bytes(8))), Floats)


def test_a_worker_outlasts_redis_and_no_worker_is_said_plainly(tmp_path):
    work = partial(TASKS["values_by_model"], TABLE, "chips")
    with redis_server(tmp_path) as server:
        with pytest.raises(BusyError, match="No worker"):
            Queue(url := redis_url(server), 60, silent=1).run(work, quiet)
        with worker(url):
            server.kill()
            with redis_server(tmp_path, server.port):
                assert Queue(url, 60, silent=30).run(work, quiet).values.sum() == pytest.approx(112)


def test_when_the_last_worker_dies_this_job_and_the_next_are_told_so(tmp_path):
    with redis_server(tmp_path) as server, worker(url := redis_url(server)) as process:
        queue, heard = Queue(url, 20, silent=1), []

        def kill(news):
            if news.done:
                process.kill()

        with pytest.raises(BusyError, match="No worker"):
            queue.run(SLOW, kill)
        with pytest.raises(BusyError, match="No worker"):
            queue.run(SLOW, heard.append)
        assert not heard


def test_a_job_that_never_started_is_not_called_too_large(tmp_path):
    with redis_server(tmp_path) as server:
        link = redis.Redis.from_url(url := redis_url(server))
        link.set(wire.workers_alive_key(), "")  # a worker that is busy elsewhere
        RedisQueue(link, is_long=False).add("ahead")
        heard = []
        with pytest.raises(BusyError, match="Every worker has been busy"):
            Queue(url, 2).run(SLOW, heard.append)
        assert (heard[-1].label, heard[-1].place) == ("Waiting for a worker…", 2)


def test_a_job_that_runs_too_long_is_stopped(url):
    with pytest.raises(BusyError, match="past the limit of 1 seconds"):
        Queue(url, 1).run(SLOW, quiet)


def test_a_worker_ends_when_it_is_asked_to_and_not_when_redis_fails_for_a_moment(tmp_path):
    work = partial(TASKS["values_by_model"], TABLE, "chips")
    with redis_server(tmp_path) as server, worker(url := redis_url(server)) as process:
        link = redis.Redis.from_url(url)
        link.acl_setuser("default", enabled=True, commands=["-brpop"])
        link.client_kill_filter(_type="normal", skipme=True)
        until(link.acl_log)  # the worker has been refused
        link.acl_setuser("default", enabled=True, categories=["+@all"])
        assert Queue(url, 60, silent=30).run(work, quiet).values.sum() == pytest.approx(112)
        process.terminate()
        assert process.wait(30) == 0


def test_pages_use_the_queue_and_without_redis_only_solves_stop(url, open_page, monkeypatch):
    monkeypatch.setattr(job, "pool", None)
    monkeypatch.setenv(job.QUEUE_VARIABLE, "4")
    monkeypatch.setenv(VARIABLE, f"redis://:hush@127.0.0.1:{free_port()}")
    spot = make_spot([1234, 567], [1], blinds=level(50, 100))
    assert "cannot reach its job queue" in (said := words(app := open_page("push_fold", spot)))
    assert "hush" not in said
    assert "is worth" in words(open_page("icm_calculator", spot))
    monkeypatch.setenv(VARIABLE, url)
    assert "% of hands" in words(app.run())
