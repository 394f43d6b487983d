"""Where a review's decisions are graded."""

from collections.abc import Mapping

from core import InputError
from core.review.choices import Choice
from core.review.decisions import HeroDecision
from core.review.grading import Grade, confirm, grade
from core.review.postflop_choices import PostflopChoice
from core.review.postflop_grading import grade_postflop
from pages.ui.tools.common import streets
from services.errors import BusyError
from services.jobs import Job

_grade = Job(grade, "Grading…", slow=True)
_confirm = Job(confirm, "Grading…", slow=True)


def graded(choice: Choice, decisions: Mapping[Choice, HeroDecision]) -> Grade:
    """Grade a choice in a worker. `decisions` go by their usual choice, which is the one whose figures are shown."""
    if isinstance(choice, PostflopChoice):
        return _after_the_flop(choice)
    found = _grade(choice)
    if not found.is_unconfirmed or choice not in decisions:
        return found
    decision = decisions[choice]
    in_every_case = decision.graded({each: _grade(each) for each in decision.choices.values()})
    return _confirm(choice, found) if in_every_case.needs_confirming else found


def _after_the_flop(choice: PostflopChoice) -> Grade:
    """This uses Postflop's own jobs. So a hand's decisions share their solves, and so does that page."""
    try:
        return grade_postflop(choice, streets.solvers())
    except BusyError:
        raise  # which says nothing of the hand, so it stays to be graded
    except InputError as problem:
        return Grade(reason=str(problem))
