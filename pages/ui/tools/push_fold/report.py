"""The decision on show, the locks, and the solved table."""

from dataclasses import dataclass

from core import InputError, Spot
from core.analysis.all_in.faced import next_to_act, shoves_faced
from core.hands.rake import NO_RAKE, Rake, read_rake
from core.preflop.solution import Key, Solution
from core.preflop.tree import Tree, Turn
from core.valuation.models import MODEL_NAMES, model_names, under_model
from pages.ui.reports.figures import Figure, Unit, estimate
from pages.ui.reports.formatting import counted
from pages.ui.reports.glossary import explain
from pages.ui.reports.markup import bold, plain
from pages.ui.reports.report import Answer, Prompt
from pages.ui.reports.settings import read_range
from pages.ui.reports.table_picture import FOLDED, table_picture
from services.jobs import Job

from ..common import solving
from .settings import PushFoldSettings

tree_of = Job(Tree.of)


@dataclass(frozen=True)
class Study:
    """What the settings ask for. `model` is the one that counts everything at stake."""

    spot: Spot
    model: str
    turn: Turn
    locks: solving.Locks
    best_response: bool
    rake: Rake

    @property
    def verb(self) -> str:
        """Shove, call or overcall."""
        return solving.VERBS[len(self.turn.facing)]

    def solve(self, model: str = "", *, locked: bool = True) -> Solution:
        """Under `model`, or the full one."""
        spot, locks = under_model(self.spot, model or self.model), self.locks if locked else ()
        return solving.solve(spot, locks, best_response=self.best_response, rake=self.rake)


def name_of(turn: Key) -> str:
    """How settings write a decision."""
    return " ".join(map(str, (turn[0], *turn[1])))


def chosen_turn(spot: Spot, settings: PushFoldSettings) -> Turn:
    """As set; or else the very decision that a played hand leads to; or else the hero's or the button's."""
    tree, hero = tree_of(spot), next_to_act(spot) if spot.hero is None and spot.actions else spot.hero
    if settings.seat is not None:
        return tree.nearest(settings.seat, settings.facing)
    if not spot.actions and not (spot.hero_cards and hero is not None):
        return tree.nearest(spot.seating.button if hero is None else hero, ())
    try:
        if hero is None:
            raise InputError("The actions leave nobody to decide.")
        if (turn := Turn(hero, shoves_faced(spot, hero))) not in tree.index:
            raise InputError("This hand’s decision is not solved here, since at most three may be all-in.")
    except InputError as problem:
        raise InputError(f"{problem} Choose a seat to see the table’s push/fold ranges.") from None
    return turn


def study(spot: Spot, settings: PushFoldSettings) -> Study:
    """Rake applies only in chips. A lock on a decision that this table does not have lies idle."""
    model, texts = model_names(spot)[-1], {row[0]: row[1] for row in settings.locks}
    rake = read_rake(settings.rake, settings.rake_cap) if model == "chips" else NO_RAKE
    locked = (turn for turn in tree_of(spot).turns if name_of(turn) in texts)
    locks = tuple((t, read_range(texts[name_of(t)], f"The lock on “{solving.decision(spot, t)}”")) for t in locked)
    return Study(spot, model, chosen_turn(spot, settings), locks, settings.best_response, rake)


def ask(spot: Spot, settings: PushFoldSettings) -> Prompt:
    """The chosen decision."""
    seat, facing = turn = chosen_turn(spot, settings)
    asked = f"Which hands should {spot.names[seat]} {solving.VERBS[len(facing)]}, {solving.facing(spot, turn)}?"
    return Prompt(asked, picture=table_picture(spot, solving.seat_notes(spot, turn), (seat, *facing)))


def answer(spot: Spot, settings: PushFoldSettings) -> Answer:
    """The width of the chosen range and of everyone's, and how far the solution can be trusted."""
    chosen = study(spot, settings)
    solution, turn, faced = chosen.solve(), chosen.turn, solving.facing(spot, chosen.turn)
    width = Figure(solving.decision(spot, turn), solution.strategy[turn].share)
    meaning = (
        "The others make their best reply to the lock." if chosen.best_response else "The rest is solved around it."
    )
    lead = (
        f"{plain(faced[0].upper() + faced[1:])}, {bold(spot.names[turn.seat])} "
        f"{'is locked to' if turn in dict(chosen.locks) else 'should'} {chosen.verb} **{width}** of hands. "
        + (meaning if chosen.locks else "With these ranges, no seat gains by changing.")
    )
    notes, widths = _seats(chosen, solution)
    figures = [
        width,
        Figure("Comes up in", solution.reached[turn], help="The share of all deals that reach this decision."),
        Figure("Gap, in the model", solution.gap / solution.big_blind_value, Unit("bb", 4), explain("Gap")),
        *(figure for figure in widths if figure.label != width.label),
    ]
    idle = len(settings.locks) - len(chosen.locks)
    locks = f"{counted(len(chosen.locks), 'range')} locked." * bool(settings.locks)
    return Answer(
        lead,
        figures,
        table_picture(spot, notes, (turn.seat, *turn.facing), MODEL_NAMES[chosen.model]),
        caption=locks + f" {counted(idle, 'other lock')} cannot apply at this table." * (idle > 0),
        warnings=solution.warnings,
        hands=solution.strategy[turn],
        quiz=estimate(ask(spot, settings).question.replace("Which", "What share of", 1), width.value),
    )


def _seats(chosen: Study, solution: Solution) -> tuple[dict[int, str], list[Figure]]:
    """With nobody all-in, every seat's shove; or else the hand so far, and the calls still to come."""
    order, (seat, facing), notes, widths = solution.tree.order, chosen.turn, {}, []
    for at, other in enumerate(order):
        turn = (other, tuple(entered for entered in facing if order.index(entered) < at))
        if other in solution.tree.forced:
            notes[other] = "all-in"
        elif facing and at < order.index(seat) and other not in facing:
            notes[other] = FOLDED
        elif turn in solution.strategy:
            share = solution.strategy[turn].share
            widths.append(Figure(solving.decision(chosen.spot, turn), share, Unit("%", 0), elsewhere=True))
            notes[other] = f"{'all-in' if other in facing else 'calls' if facing else 'shoves'} {widths[-1]}"
    return notes, widths
