"""A lesson on play after the flop. Its steps follow one hand, so that they all share one quick solve."""

from dataclasses import replace

from core.analysis.chip_ev_vs_icm.shifts import Shift, bet_share
from core.analysis.flop_lines import pot_odds
from core.spots.lessons import Question, Step
from core.spots.saved import Saved
from core.teaching.whole_hands import Advice
from pages.ui.kit.presets import PRESETS
from pages.ui.reports import cards, percent
from pages.ui.tools.postflop.comparison import Comparison
from pages.ui.tools.postflop.settings import PostflopSettings
from pages.ui.tools.postflop.study import Study, study

from .writing import figure, page

_HAZEL = 2
_BUBBLE = PRESETS["A flop on the bubble"]
_TURN = f"{_BUBBLE.board}7d"
_EIGHTS = "8h8d"
_TO_THE_TURN = ["c", "25", "c"]  # a check, a bet of a quarter of the pot, and a call


def bubble_flops() -> list[Step]:
    """The ranges that a bubble brings to the flop, who gets to bet, and what a call takes."""
    raised = replace(_BUBBLE, board="", actions=_BUBBLE.actions[:-1])
    defence = page("preflop", raised)
    defence_for_chips = page("preflop", raised.in_chips())
    equities = page("postflop", _BUBBLE, view="equity")
    first = page("postflop", _BUBBLE, view="money")
    checked_to = page("postflop", _BUBBLE, view="money", path=["c"])
    turn = page("postflop", _BUBBLE, view="money", board=_TURN, path=[*_TO_THE_TURN, "c"])
    with_eights = replace(_BUBBLE, hero=_HAZEL, hero_cards=_EIGHTS)
    shoved_on = page("postflop", with_eights, board=_TURN, path=[*_TO_THE_TURN, "c", "a"])
    return [
        Step(
            defence,
            "The bubble picks the ranges",
            "Four are left and three are paid. Indigo, the leader, raises. Amber is shorter than Hazel, so Hazel has a "
            f"lot to lose. By chip EV, in A, Hazel calls with {figure(defence_for_chips, 'Call')} of hands and shoves "
            f"{figure(defence_for_chips, 'Shove')}. On the bubble, in B, that falls to {figure(defence, 'Call')} and "
            f"{figure(defence, 'Shove')}.",
            pinned=defence_for_chips,
        ),
        Step(
            equities,
            "Here the caller is ahead",
            "Hazel calls, and the flop suits those hands. The range has "
            f"{figure(equities, 'Equity of the range')} equity, and more strong hands than Indigo’s.",
        ),
        Step(
            first,
            "Being ahead is not enough to bet",
            "Hazel is first to act, with the better range.",
            _more_or_less(first, "It is mostly the shoves that go. One that is called can mean fourth place."),
        ),
        Step(
            checked_to,
            "The leader bets the weaker range",
            f"Hazel checks. Indigo has only {figure(checked_to, 'Equity of the range')} equity, but cannot be knocked "
            "out, and bets more often than by chip EV. Nearly all of those bets are small.",
        ),
        Step(
            turn,
            "The turn is for all the chips",
            "Hazel calls the small bet, and checks again. Less than the pot is left, and the only bet here is all-in.",
            _more_or_less(turn, "Indigo shoves far more often. Hazel cannot call without risking the prize."),
        ),
        Step(shoved_on, "Pot odds are not the price", "Indigo shoves the turn.", _call_or_fold(shoved_on)),
    ]


def _study(saved: Saved) -> Study:
    return study(saved.spot, PostflopSettings.from_dict(saved.settings))


def _more_or_less(saved: Saved, explanation: str) -> Question:
    """How the prizes change a player's betting, judged as the step's own tab judges it."""
    chosen = _study(saved)
    compared = Comparison.of(chosen)
    for_chips = compared.here["chips"].decision
    shift = Shift.between(for_chips, chosen.decision, compared.margin("chips", "icm"))
    return Question(
        f"With the same ranges and only chips at stake, {saved.spot.names[chosen.seat]} would bet "
        f"{percent(bet_share(for_chips), 0)} of hands. And on the bubble?",
        ("Fewer", "About as many", "More"),
        shift.bets + 1,
        explanation,
    )


def _call_or_fold(saved: Saved) -> Question:
    advice = Advice.of(_study(saved).reached, _EIGHTS)
    return Question(
        f"Hazel has {cards.text(_EIGHTS)}, with {percent(advice.equity, 0)} equity against Indigo’s shoves. The pot "
        f"odds ask for {percent(pot_odds(advice.state), 0)}. Fold or call?",
        ("Fold", "Call"),
        advice.best,
        "The call wins chips and loses money. The risk premium applies after the flop just as it does before it.",
    )
