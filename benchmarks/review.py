"""How long a review takes in the dashboard's two workers, and the memory that a very large one holds.

Give the paths of hand histories to time the first 100 hands of each. With `--preflop` it stops at the flop.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

from core.review.example import example
from core.review.postflop_choices import PostflopChoice
from core.review.tournaments import Histories, Tournament, read_tournaments
from pages.ui.kit.setups import EventForm
from pages.ui.review.state import OpenReview
from services import jobs

from .memory import private_megabytes

_HANDS = 100
_POLL_SECONDS = 0.1
_BEFORE_THE_FLOP = "--preflop"


def large_review(hands: int, entries: int) -> OpenReview:
    """One hand of the example again and again, with ever larger stacks so that the field shrinks, ready to grade."""
    first = example().hands[0]
    played = []
    for number in range(hands):
        players = tuple(replace(each, stack=each.stack + 10 * number) for each in first.spot.players)
        played.append(replace(first, spot=replace(first.spot, players=players)))
    review = OpenReview.of(Histories((Tournament("A large field", tuple(played)),)))
    review.shown.event = EventForm(structure="Large field, usual prizes", entries=str(entries))
    review.stop()
    review.keep_grading("")
    return review


def timed(review: OpenReview, start: float, *, to_the_end: bool) -> str:
    """Grade a review, and say how long after `start` its verdicts came."""
    review.keep_grading("")
    preflop = [choice for choice in review.waiting() if not isinstance(choice, PostflopChoice)]
    while review.running and not any(decision.cost is not None for decision in review.decisions(review.shown)):
        time.sleep(_POLL_SECONDS)
    waits = [f"the first verdict in {time.perf_counter() - start:.1f} s"]
    for choice in preflop:
        while review.running and choice not in review.grades:
            time.sleep(_POLL_SECONDS)
    waits.append(f"all before the flop in {time.perf_counter() - start:.1f} s")
    if to_the_end:
        while review.running:
            time.sleep(_POLL_SECONDS)
        waits.append(f"everything in {time.perf_counter() - start:.1f} s")
    review.stop()
    return f"{len(review.shown.tournament.hands)} hands: {', '.join(waits)}"


def main() -> None:
    """The example comes first, as on the page, with one worker ready as on a server that has drawn a page."""
    jobs.run(example, "")
    start = time.perf_counter()
    print("The example,", timed(OpenReview.of(Histories((example(),))), start, to_the_end=True))
    for path in (Path(argument) for argument in sys.argv[1:] if argument != _BEFORE_THE_FLOP):
        start = time.perf_counter()
        whole = read_tournaments({"": path.read_bytes()}).tournaments[0]
        review = OpenReview.of(Histories((replace(whole, hands=whole.hands[:_HANDS]),)))
        print(f"{path.name},", timed(review, start, to_the_end=_BEFORE_THE_FLOP not in sys.argv), flush=True)
    before = private_megabytes()
    large = large_review(2_000, 100_000)
    print(f"{len(large.shown.against_solvers):,} decisions among 100,000 entries: {private_megabytes() - before} MB")


if __name__ == "__main__":
    main()
