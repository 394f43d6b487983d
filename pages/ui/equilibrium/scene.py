"""The push/fold page in brief."""

from core import Spot
from core.preflop.solution import Key
from pages.ui import solving, table_picture
from pages.ui.scenes import Facts, Scene, estimate, share
from pages.ui.settings import PushFoldSettings

from .study import chosen


def scene(spot: Spot, settings: PushFoldSettings) -> Scene:
    """The chosen decision."""
    return at_turn(spot, chosen(spot, settings).turn)


def at_turn(spot: Spot, turn: Key) -> Scene:
    """Who has folded and who is all-in, when a seat decides."""
    (seat, facing), order, posted = turn, spot.seating.acting_order, spot.posted()
    notes = dict.fromkeys(order[: order.index(seat)], table_picture.FOLDED)
    notes |= {other: "all-in" for other in order if other in facing or not posted.behind(other)}
    situation, verb = solving.situation(spot, turn, by_name=True), solving.VERBS[len(facing)]
    return Scene(f"Which hands should {spot.names[seat]} {verb}, {situation}?", spot, notes, (seat, *facing))


def facts(spot: Spot, settings: PushFoldSettings) -> Facts:
    """The chosen range, then every seat's shove."""
    study = chosen(spot, settings)
    solution = study.solve()
    turns = (study.turn, *(turn for turn in solution.tree.turns if not turn.facing))
    hands = solution.strategy[study.turn]
    figures = {solving.decision(spot, turn): share(solution.strategy[turn].share) for turn in turns}
    asked = at_turn(spot, study.turn).question.replace("Which", "What share of", 1)
    return Facts(figures, hands, estimate(asked, hands.share))
