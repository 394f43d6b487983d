"""The action bar before the flop, and the text that a click on it sends."""

from itertools import accumulate

from core import Spot
from core.analysis.pots import PreflopPot, has_flop_play
from core.basics.arrays import Floats
from core.hands.actions import Action
from core.hands.state import HandState
from core.preflop.decision_key import DecisionKey
from core.preflop.menu import Menu, play
from core.preflop.solution import Solution
from pages.ui.reports.action_bars import ActionBar, Choice, Turn, When, when_of

from . import decisions, games, words

TO_FLOP = "flop:"  # starts the link to a flop
_LONGEST_LINK = 200
_CROWDED = "Three or more see this flop, and Postflop solves it for two only."


def action_bar(spot: Spot, menu: Menu, state: HandState, solution: Solution | None = None) -> ActionBar:
    """The turns so far, this one, and those that follow if everyone folds.

    With a solution it shows how often each option is taken, wherever that needs no more solving.
    """
    now = len(state.history)
    states = [*accumulate(state.history, play, initial=menu.start), *_after_folds(menu, state)]
    shares = _solved_shares(solution, states, now) if solution else {}
    turns = []
    for number, each in enumerate(states):
        taken = state.history[number] if number < now else None
        turns.append(_turn(spot, menu, each, when_of(number, now), taken, shares.get(number)))
    return ActionBar(turns)


def sees_a_flop(state: HandState) -> bool:
    """Whether the betting is over, and just two players are left with chips to bet."""
    return has_flop_play(state) and len(state.betting.live) == 2


def link(menu: Menu, state: HandState) -> str:
    """What a click sends to get to a decision. Empty once the betting is over."""
    return "" if state.is_over else "|".join(games.written(DecisionKey.of(menu, state)))


def read_link(text: str) -> DecisionKey:
    """The decision that a `link` leads to."""
    seats, _, moves = text[:_LONGEST_LINK].partition("|")
    return games.read_key(seats, moves)


def read_flop_link(text: str) -> PreflopPot:
    """The pot that a click on “→ flop” leads to."""
    key = read_link(text.removeprefix(TO_FLOP))
    return PreflopPot((key.seat, *key.facing), key.moves)


def _flop_link(menu: Menu, state: HandState) -> str:
    pot = PreflopPot.of(menu, state)
    return f"{TO_FLOP}{' '.join(map(str, pot.seats))}|{' '.join(pot.moves)}"


def _after_folds(menu: Menu, state: HandState) -> list[HandState]:
    """The decisions that follow this one for as long as everyone folds."""
    states: list[HandState] = []
    while True:
        first_option = menu.options(state)[0]
        state = play(state, first_option)
        if first_option.type != "fold" or state.is_over:
            return states
        states.append(state)


def _solved_shares(solution: Solution, states: list[HandState], now: int) -> dict[int, Floats]:
    """Each option's share, by the number of its turn. Past turn `now`, it stops before one that needs solving."""
    shares = {}
    for decision in solution.along(states[-1].history):
        number = len(decision.state.history)
        shares[number] = decision.shares
        next_state = states[min(number + 1, len(states) - 1)]
        next_node = decision.solved.lines.get(next_state.history)
        if number >= now and (next_node is None or next_node in decision.solved.rough):
            break
    return shares


def _turn(spot: Spot, menu: Menu, state: HandState, when: When, taken: Action | None, shares: Floats | None) -> Turn:
    options = menu.options(state)
    colours = decisions.colours(state, options)
    choices = []
    for number, option in enumerate(options):
        label = words.verb(menu, state, option).label.replace(" to", "")
        share = None if shares is None else round(float(shares[number]), 4)
        after = play(state, option)
        leads_to = link(menu, after)
        tip = ""
        if sees_a_flop(after):
            label += " → flop"
            leads_to = _flop_link(menu, after)
            tip = "See the flop"
        elif has_flop_play(after):
            tip = _CROWDED
        choices.append(Choice(label, colours[number], leads_to, share, option == taken, tip))
    seat = state.waiting[0]
    title = spot.seating.positions[seat]
    if menu.has_blinds:
        title += f" · {words.big_blinds(menu, spot.stacks[seat])}"
    return Turn(title, spot.names[seat], when, link(menu, state), choices)
