"""The decision that a spot's own actions lead to, where it is one that can be priced."""

from dataclasses import dataclass

from ...basics.errors import InputError
from ...basics.figures import figure, quoted
from ...hands.actions import Action
from ...hands.state import HandState
from ...spots.spot import Spot


@dataclass(frozen=True)
class Faced:
    """The arguments of `situation`. With no `villains`, the actions leave the opponent open."""

    action: str
    villains: tuple[int, ...] = ()
    raise_to: float = 0


def faced_by(spot: Spot, hero: int) -> Faced:
    """One of `situation.ACTIONS`, or an error that says why the betting is none of them."""
    state = _played(spot)
    moves = _entries(state)
    big = spot.blinds.big if spot.blinds else 0
    opened = bool(big and moves and moves[0].to and not _is_all_in(state, moves[0].seat, hero))
    own = [move.seat == hero for move in moves]
    if opened and own == [True] and not state.is_over:
        return Faced("shove_after_raise", (), (moves[0].to or 0) / big)
    state = _turn_of(spot, state, hero)
    villains = tuple(move.seat for move in moves if move.seat != hero)
    shoved = all(_is_all_in(state, seat, hero) for seat in villains)
    if shoved and not any(own) and len(moves) < 3:
        return Faced(("first_in", "shove", "shove_and_call")[len(moves)], villains)
    if opened and (own == [False] or (shoved and own == [True, False] and len(state.waiting) == 1)):
        return Faced("shove_after_raise" if own[0] else "open_raise", villains, (moves[0].to or 0) / big)
    raise InputError(
        f"{_told(spot, state, hero)} That decision cannot be priced here, so there is no verdict. This page covers "
        "being first in, facing one or two all-ins, reshoving over one raise, and being shoved on after raising."
    )


def shoves_faced(spot: Spot, hero: int) -> tuple[int, ...]:
    """Who is all-in before the hero, or an error if the betting so far is more than push or fold."""
    state = _turn_of(spot, _played(spot), hero)
    seats = tuple(move.seat for move in _entries(state))
    if hero in seats or not all(_is_all_in(state, seat, hero) for seat in seats):
        raise InputError(f"{_told(spot, state, hero)} That is not push or fold, so there is no range for it here.")
    return seats


def next_to_act(spot: Spot) -> int | None:
    """Whose turn it is after the spot's actions."""
    return spot.replay.state.actor if spot.replay.state else None


def _played(spot: Spot) -> HandState:
    if spot.replay.state is None:
        raise InputError("The actions are in no possible order, so they lead to no decision. Clear them.")
    return spot.replay.state


def _entries(state: HandState) -> list[Action]:
    return [action for action in state.history if action.type != "fold"]


def _turn_of(spot: Spot, state: HandState, hero: int) -> HandState:
    if turn := state.folded_to(hero):
        return turn
    if hero in state.betting.folded:
        reason = "has folded" if spot.stacks[hero] else "has no chips"
    else:
        reason = "is not asked to act" if state.betting.behind(hero) else "is already all-in"
    raise InputError(f"{quoted(spot.names[hero])} {reason} in this hand, so has no decision to make.")


def _is_all_in(state: HandState, seat: int, hero: int) -> bool:
    """A bet that covers everyone who could answer it is as good as an all-in."""
    betting = state.betting
    covers = all(betting.bets[seat] >= betting.most(other) for other in betting.live if other != seat)
    return not betting.behind(seat) or (seat != hero and covers)


def _told(spot: Spot, state: HandState, hero: int) -> str:
    told, raised = [], False
    for move in _entries(state):
        raised |= move.to is not None
        verb = f"raises to {figure(move.to)}" if move.to else "calls" if raised else "limps"
        told.append(f"{quoted(spot.names[move.seat])} {verb}")
    return f"Before {quoted(spot.names[hero])} decides, {', then '.join(told)}."
