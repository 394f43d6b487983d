"""Where a review's decisions are graded."""

from collections.abc import Container

from core import InputError
from core.review.grading import Choice, Grade, grade
from core.review.postflop_choices import PostflopChoice
from core.review.postflop_grading import grade_postflop
from pages.ui.tools.common import streets
from services.errors import BusyError
from services.jobs import Job

_before_the_flop = Job(grade, "Grading…", slow=True)


def graded(choice: Choice, usual_choices: Container[Choice] = ()) -> Grade:
    """Grade a choice in a worker. Only the `usual_choices` open in other pages, so only their mistakes are confirmed.

    After the flop this uses Postflop's own jobs. So a hand's decisions share their solves, and so does that page.
    """
    if not isinstance(choice, PostflopChoice):
        return _before_the_flop(choice, confirms=choice in usual_choices)
    try:
        return grade_postflop(choice, streets.solvers())
    except BusyError:
        raise  # which says nothing of the hand, so it stays to be graded
    except InputError as problem:
        return Grade(reason=str(problem))
