"""A spot's actions, played by the rules. The format allows more than the rules do, so this warns and never refuses."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..basics.figures import quoted
from ..hands.actions import Action
from ..hands.state import HandState


@dataclass(frozen=True)
class Replay:
    """`state` is None where the actions are in no possible order."""

    state: HandState | None
    warnings: tuple[str, ...]


def replay(state: HandState, actions: Sequence[Action], names: Sequence[str]) -> Replay:
    """A player who is passed over is taken to have folded."""
    warnings: list[str] = []
    for number, action in enumerate(actions, start=1):
        where = f"Action {number}, by {quoted(names[action.seat])}"
        if (turn := state.folded_to(action.seat)) is None:
            return Replay(None, (*warnings, f"{where}, comes out of turn. Enter the actions in the order of play."))
        if passed := [quoted(names[fold.seat]) for fold in turn.history[len(state.history) :]]:
            warnings.append(f"{where}, comes before any by {', '.join(passed)}, taken to have folded.")
        if objection := turn.objection(action):
            warnings.append(f"{where}: {objection}")
        state = turn.after(action, any_size=True)
    return Replay(state, tuple(warnings))
