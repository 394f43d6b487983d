"""How long a review takes in the dashboard's two workers. Give a hand history's path, or it takes the example."""

import sys
import time
from pathlib import Path

from core.review.example import example
from core.review.tournaments import Histories, read_tournaments
from pages.ui.review.state import Work
from services import jobs


def main() -> None:
    """From reading the file, with one worker ready as on a server that has drawn a page."""
    jobs.run(example, "")
    start, first = time.perf_counter(), 0.0
    work = Work.of(read_tournaments({"": Path(sys.argv[1]).read_bytes()}) if sys.argv[1:] else Histories((example(),)))
    work.keep_going("")
    while work.running:
        time.sleep(0.05)
        if not first and any(grade.cost is not None for grade in [*work.grades.values()]):
            first = time.perf_counter() - start
    graded = [grade for grade in work.grades.values() if grade.cost is not None]
    print(
        f"{len(work.shown.tournament.hands)} hands, {len(graded)} decisions graded, "
        f"{sum(grade.mistake for grade in graded)} mistakes: the first in {first:.1f} s, "
        f"and all in {time.perf_counter() - start:.1f} s"
    )


if __name__ == "__main__":
    main()
