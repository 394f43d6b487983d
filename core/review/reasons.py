"""Why one play is better than another, in a sentence made of a solve's own figures.

Each sentence sets the best play against one other: the play that was made, or if that was the best, the next best.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..analysis.all_in.branches import Branch, branches
from ..basics.arrays import Floats
from ..basics.figures import exact
from ..cards.deck import HAND_NAMES
from ..cards.equity import showdown_equity
from ..cards.ranges import Range
from ..hands.actions import PREFLOP, RIVER, Action
from ..hands.state import HandState
from ..postflop.decision import Decision as PostflopDecision
from ..preflop.decision import Decision
from ..preflop.menu import is_all_in
from ..preflop.solved_tree import CLOSE_BIG_BLINDS
from ..valuation.models import model_names

_SELDOM = 0.005  # a chance that would be written as 0%
_LEVEL = 0.005  # big blinds, which would be written as 0.00


@dataclass(frozen=True)
class Prospects:
    """How the hand ends after one option, for the cards that the hero holds. The first four are chances."""

    takes_pot: float  # everyone else folds
    gives_up: float  # the hero folds later, before the flop
    flop: float  # with chips still to bet
    showdown: float  # all-in
    equity: float  # in those showdowns, with a tie counted as half
    swing: float  # the value of winning one, less that of losing it
    if_lost: float  # the option's value if every one of them were lost

    @classmethod
    def of(cls, endings: list[Branch], hand: int) -> "Prospects":
        """One hand's prospects, from the ways in which an option can end."""
        chance_of = dict.fromkeys(("uncontested", "folded", "flop", "showdown"), 0.0)
        results = {result: np.zeros(2) for result in ("win", "tie", "lose")}  # a chance, and chance × value
        without_showdown = 0.0
        for branch in endings:
            chance_of[branch.kind] += float(branch.whole.chance[hand])
            if branch.kind != "showdown":
                without_showdown += float(branch.whole.worth[hand])
                continue
            for leaf in branch.leaves:
                result = "lose" if leaf.result == "side_pot" else leaf.result
                results[result] += (leaf.chance[hand], leaf.worth[hand])
        showdown = chance_of["showdown"]
        won, lost = (float(worth / chance) if chance else 0.0 for chance, worth in (results["win"], results["lose"]))
        equity = float(results["win"][0] + results["tie"][0] / 2) / showdown if showdown else 0.0
        return cls(
            takes_pot=chance_of["uncontested"],
            gives_up=chance_of["folded"],
            flop=chance_of["flop"],
            showdown=showdown,
            equity=equity,
            swing=won - lost,
            if_lost=without_showdown + showdown * lost,
        )

    def equity_needed(self, alternative: float) -> float | None:
        """The equity at which the option is worth `alternative`: `(alternative − if_lost) / (showdown × swing)`.

        It assumes no tie, as the price of a call does. None where winning is no better than losing.
        """
        if self.showdown < _SELDOM or self.swing <= 0:
            return None
        return (alternative - self.if_lost) / (self.showdown * self.swing)


def before_the_flop(decision: Decision, hand: int, taken: int) -> str:
    """How the two plays end, and for an all-in against folding, its equity and the equity that it needs.

    It may play the rest of the tree through once more, so it is kept for mistakes.
    """
    state = decision.state
    values = decision.values[:, hand]
    best, other = _compared(values, taken)
    verdict = _comes_out_ahead(state, decision.options[best], decision.options[other])

    @cache
    def endings() -> list[list[Branch]]:
        return branches(decision, decision.solved.game.model)

    described = [option for option in (best, other) if decision.options[option].type != "fold"]
    if len(described) == 1 and is_all_in(state, decision.options[described[0]]):
        all_in, fold = (best, other) if described == [best] else (other, best)
        prospects = Prospects.of(endings()[all_in], hand)
        if prospects.showdown >= _SELDOM > prospects.flop:
            return _sentence(f"{_all_in_against_folding(decision, hand, all_in, fold, prospects)}, so {verdict}")
    facts = []
    joint = ";"
    for option in described:
        action = decision.options[option]
        if not _is_a_flat_call(state, action):
            facts.append(_outlook(state, action, Prospects.of(endings()[option], hand)))
            continue
        equity = _equity_against_the_raiser(decision, hand)
        odds = pot_odds(state)
        has = f"{HAND_NAMES[hand]} has {_percent(equity)} equity against the raiser’s range"
        facts.append(f"{has}, and a call’s pot odds ask for {_percent(odds)}")
        if len(described) == 1 and (equity > odds) != (option == best):
            joint = "; but"
    stakes = {"chips": "", "icm": " and the prizes", "bounties": " and the money at stake"}
    counted = f"the betting to come{stakes[model_names(decision.solved.game.spot)[-1]]}"
    return _sentence(f"{'; '.join(facts)}{joint} counting {counted}, {verdict}")


def by_margin(decision: Decision, hand: int, taken: int) -> str:
    """How far apart the two plays are, and how much of the range makes the best one. It needs no further work."""
    state = decision.state
    values = decision.values[:, hand] / decision.solved.game.big_blind_value
    best, other = _compared(values, taken)
    better, worse = (_doing(state, decision.options[option]) for option in (best, other))
    margin = float(values[best] - values[other])
    if margin < _LEVEL:
        return f"With {HAND_NAMES[hand]}, {better} and {worse} are worth the same."
    often = f"is the play for {_percent(decision.shares[best])} of the hands that get here"
    return f"With {HAND_NAMES[hand]}, {better} is worth {margin:.2f} bb more than {worse}, and {often}."


def by_a_quick_solve(decision: Decision, hand: int, taken: int) -> str:
    """How far apart the two plays are, to no more digits than an unfinished solve can give."""
    values = decision.values[:, hand] / decision.solved.game.big_blind_value
    best, other = _compared(values, taken)
    better, worse, played = (_doing(decision.state, decision.options[option]) for option in (best, other, taken))
    margin = float(values[best] - values[other])
    if margin < CLOSE_BIG_BLINDS:
        return f"With {HAND_NAMES[hand]}, a quick solve finds nothing clearly better than {played}."
    next_best = ", the next best" if best == taken else ""
    return f"With {HAND_NAMES[hand]}, a quick solve puts {better} about {margin:.1f} bb ahead of {worse}{next_best}."


def about_the_read(decision: Decision, hand: int) -> str:
    """What the best reply to some kinds of opponent gains and risks. Empty where everyone is a solver."""
    departure = decision.departure
    if not departure:
        return ""
    worth = decision.solved.game.big_blind_value
    gain, risk = (max(float(amounts[hand]) / worth, 0) for amounts in (departure.gains, departure.risks))
    if max(gain, risk) < _LEVEL:
        return "The read makes no difference to this hand."
    usual = _doing(decision.state, decision.options[int(departure.usual[:, hand].argmax())])
    return (
        f"Over the equilibrium, whose usual play is {usual}, the best reply gains {gain:.2f} bb if the read is right, "
        f"and loses {risk:.2f} bb if it is wrong."
    )


def after_the_flop(
    decision: PostflopDecision, hand: int, taken: int, reply_to: Callable[[Action], PostflopDecision]
) -> str:
    """The hand's equity, the price of any call, and how often a bet is folded to.

    `hand` is a place in `decision.combos`, and `reply_to` gives the opponent's turn after a bet or a raise.
    """
    state = decision.state
    if len(decision.options) == 1:
        return ""
    best, other = (decision.options[option] for option in _compared(decision.values[:, hand], taken))
    facts = [f"this hand has {_percent(decision.equity[hand])} equity against the range that plays this way"]
    if state.may_fold:
        facts.append(f"the pot odds ask for {_percent(pot_odds(state))}")
    for bet in (best, other):
        if bet.to:
            facts.append(f"{_doing(state, bet)} gets a fold from {_percent(reply_to(bet).shares[0])} of it")
    listed = " and ".join(filter(None, (", ".join(facts[:-1]), facts[-1])))
    has_later_betting = state.street < RIVER and not all(
        action.type == "fold" or is_all_in(state, action) for action in (best, other)
    )
    counted = "the betting to come and what the chips are worth" if has_later_betting else "what the chips are worth"
    is_call_or_fold = {best.type, other.type} == {"call", "fold"}
    goes_against_the_odds = is_call_or_fold and (decision.equity[hand] > pot_odds(state)) != (best.type == "call")
    joint = "; but" if goes_against_the_odds else ";"
    return _sentence(f"{listed}{joint} counting {counted}, {_comes_out_ahead(state, best, other)}")


def pot_odds(state: HandState) -> float:
    """What the actor must put in to call, over the pot that they could then win."""
    seat = state.waiting[0]
    betting = state.betting
    called = betting.call(seat)
    # Neither a call that nobody can match nor a bet that the caller cannot match is played for.
    largest = max(betting.all_in(other).stake(other) for other in betting.live if other != seat)
    at_stake = min(called.stake(seat), largest)
    owed = max(at_stake - betting.stake(seat), exact(0))
    returned = sum(max(called.stake(each) - at_stake, exact(0)) for each in state.order)
    return float(owed / (called.pot - returned))


def _compared(values: Floats, taken: int) -> tuple[int, int]:
    """The best option, and the one that it is set against."""
    best, *rest = np.argsort(-values, kind="stable").tolist()
    return best, rest[0] if taken == best else taken


def _all_in_against_folding(decision: Decision, hand: int, option: int, fold: int, prospects: Prospects) -> str:
    state = decision.state
    values = decision.values[:, hand]
    action = decision.options[option]
    has = f"{HAND_NAMES[hand]} has {_percent(prospects.equity)} equity"
    needed = prospects.equity_needed(values[fold])
    # The equity needed leaves out ties and side pots, which can put a close hand on the wrong side of it.
    if needed is not None and (prospects.equity > needed) != (values[option] > values[fold]):
        needed = None
    if prospects.takes_pot >= _SELDOM:
        takes_pot = f"{_doing(state, action)} takes the pot {_percent(prospects.takes_pot)} of the time"
        facts = f"{takes_pot}, and when called {has}"
    else:
        facts = f"{has} all-in against the hands that play this way"
    if needed is None:
        return facts
    if needed <= 0:
        return f"{facts} and needs none"
    if needed >= 1:
        return f"{facts} and no equity would be enough"
    facts += f" and needs {_percent(needed)}"
    if action.type == "call" and len(state.betting.live) == 2:
        facts += _price(decision, needed)
    return facts


def _price(decision: Decision, needed: float) -> str:
    """The equity that a two-way call needs, as the pot odds and what is added to them."""
    odds = pot_odds(decision.state)
    points = round(100 * needed) - round(100 * odds)
    if not points:
        return " (the pot odds)"
    unit = "point" if abs(points) == 1 else "points"
    if points > 0:
        return f" (pot odds of {_percent(odds)} plus a risk premium of {points} {unit})"
    cause = " for the bounties" if "bounties" in model_names(decision.solved.game.spot) else ""
    return f" (pot odds of {_percent(odds)} less {-points} {unit}{cause})"


def _is_a_flat_call(state: HandState, action: Action) -> bool:
    """Whether the action calls a raise, with chips behind, where the raiser is the only opponent to have entered."""
    entered = {move.seat for move in state.history if move.type != "fold"} - {action.seat}
    is_raised = state.betting.to_match > state.big_blind
    return action.type == "call" and is_raised and len(entered) == 1 and not is_all_in(state, action)


def _equity_against_the_raiser(decision: Decision, hand: int) -> float:
    raiser = next(move.seat for move in reversed(decision.state.history) if move.to)
    raised = Range.of_hands(decision.held_by(raiser))
    return float(showdown_equity(Range.parse(HAND_NAMES[hand]), raised).equity[0])


def _outlook(state: HandState, action: Action, prospects: Prospects) -> str:
    """The two likeliest ways in which an option ends. For a shove, those are always the same two."""
    doing = _doing(state, action)
    equity = f"{_percent(prospects.equity)} equity"
    if is_all_in(state, action) and min(prospects.takes_pot, prospects.showdown) >= _SELDOM:
        return f"{doing} takes the pot {_percent(prospects.takes_pot)} of the time and has {equity} when called"
    ways = [  # each with its chance, and any words that follow that
        ("takes the pot", prospects.takes_pot, ""),
        ("sees a flop", prospects.flop, ""),
        ("has to fold to a raise", prospects.gives_up, ""),
        ("ends all-in", prospects.showdown, f" (with {equity})"),
    ]
    likeliest, runner_up, *_ = sorted(ways, key=lambda way: -way[1])
    happens, chance, detail = likeliest
    words = f"{doing} {happens} {_percent(chance)} of the time{detail}"
    happens, chance, detail = runner_up
    if chance >= _SELDOM:
        words += f" and {happens} {_percent(chance)}{detail}"
    return words


def _comes_out_ahead(state: HandState, best: Action, other: Action) -> str:
    return f"{_doing(state, best)} is worth more than {_doing(state, other)}"


def _doing(state: HandState, action: Action) -> str:
    """An action as the subject of a sentence, such as “limping” or “raising to 2.5 bb”."""
    verb = state.verb(action)
    if action.to is None:
        is_limp = verb == "call" and state.street == PREFLOP and state.betting.to_match <= state.big_blind
        return "limping" if is_limp and not is_all_in(state, action) else f"{verb}ing"
    if is_all_in(state, action):
        return "shoving"
    size = f"{round(action.to / float(state.big_blind), 2):g} bb"
    return f"betting {size}" if verb == "bet" else f"raising to {size}"


def _percent(share: float) -> str:
    return f"{round(100 * float(share))}%"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
