"""Which actions the solver offers a player. `docs/models.md` has the defaults as a table."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from functools import lru_cache
from typing import Any, Self

from ..basics import checks
from ..basics.checks import settle_fields
from ..basics.figures import exact
from ..basics.limits import MAX_SIZES
from ..hands.actions import Action
from ..hands.state import HandState

LIMPS = ("nobody", "small_blind", "everyone")
# By default an open, a three-bet and a four-bet are offered while under these shares of the stack in play.
_LARGEST_RAISES = (0.2, 0.25, 0.3)
_LARGEST_CALL, _LARGEST_SHOVE = 0.4, 16  # of the stack in play; in pots
_NAMES = {"opens": "open", "three_bets": "three-bet", "four_bets": "four-bet"}
_action = lru_cache(maxsize=4096)(Action)


@dataclass(frozen=True)
class Sizes:
    """Opens are in big blinds, and re-raises are multiples of the bet. None chooses by stack depth."""

    opens: tuple[float, ...] | None = None
    three_bets: tuple[float, ...] | None = None
    four_bets: tuple[float, ...] | None = None
    limps: str = "small_blind"
    calls: bool = True  # that leave chips to play for after the flop

    def __post_init__(self) -> None:
        checks.choice(self.limps, "“limps”", LIMPS)
        checks.flag(self.calls, "“calls”")
        for field, name in _NAMES.items():
            if (given := getattr(self, field)) is not None:
                listed = checks.items(given, f"The list of {name} sizes", most=MAX_SIZES)
                least = 2 if field == "opens" else 1.5
                sizes = {checks.amount(size, f"The {name} size", least=least, most=1000) for size in listed}
                settle_fields(self, **{field: tuple(sorted(sizes))})

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """An unknown key is an error that names it."""
        return cls(**checks.keys(data, "“sizes”", known=[field.name for field in fields(cls)]))

    def options(self, state: HandState, big_blind: float) -> tuple[Action, ...]:
        """The actor's choices, from the fold up."""
        seat, betting = state.waiting[0], state.betting
        folds = (_action(seat, "fold"),) * state.may_fold
        if not state.may_raise:
            return (*folds, _action(seat, "call"))
        turn = _Turn.of(state, big_blind)
        calls = (_action(seat, "call"),) * (not folds or self._may_call(turn))
        raises = sorted({max(_in_chips(size, big_blind), state.least_raise) for size in self._raises(turn)})
        small = [to for to in raises if to < turn.in_play]
        shoves = not small or turn.in_play <= _LARGEST_SHOVE * betting.pot
        return (*folds, *calls, *(_action(seat, "raise", float(to)) for to in small + [betting.most(seat)] * shoves))

    def _may_call(self, turn: "_Turn") -> bool:
        if not turn.raises and not turn.callers:
            limps = self.limps == "everyone" or (self.limps == "small_blind" and turn.against_big_blind_alone)
            return limps and turn.bet < 0.2 * turn.depth
        cold_against_two_raises = turn.raises > 1 and not turn.has_entered
        return self.calls and turn.bet < _LARGEST_CALL * turn.depth and not cold_against_two_raises

    def _raises(self, turn: "_Turn") -> list[float]:
        """In big blinds. Each caller so far adds one more bet."""
        if turn.raises > 2:
            return []
        chosen = (self.opens, self.three_bets, self.four_bets)[turn.raises]
        if chosen is not None:
            return [(size + turn.callers) * turn.bet for size in chosen]
        usual = turn.usual_raise
        return [usual] if usual < _LARGEST_RAISES[turn.raises] * turn.depth else []


ALL_IN_ONLY = Sizes((), (), (), "nobody", calls=False)


def every_kind(state: HandState, big_blind: float) -> tuple[Action, ...]:
    """One of each legal kind of action: a fold, a call, a raise of a usual size, and all-in."""
    legal = state.legal_actions()
    if not state.may_raise:
        return legal
    turn = _Turn.of(state, big_blind)
    to = max(_in_chips(turn.usual_raise, big_blind), state.least_raise)
    small = [Action(legal[0].seat, "raise", float(to))] * (2 * to <= turn.in_play)
    return (*(action for action in legal if not action.to), *small, legal[-1])


@dataclass(frozen=True)
class _Turn:
    """What the sizes depend on."""

    in_play: Decimal  # the most that the actor can lose
    depth: float  # the same in big blinds
    bet: float  # to match, in big blinds
    raises: int  # leaving out all-ins of under two big blinds
    callers: int  # of the present bet
    has_entered: bool
    against_big_blind_alone: bool
    in_position: bool

    @classmethod
    def of(cls, state: HandState, big_blind: float) -> Self:
        seat, betting = state.waiting[0], state.betting
        others = [other for other in betting.live if other != seat]
        in_play = min(betting.most(seat), max(map(betting.most, others)))
        entries = [action for action in state.history if action.type != "fold"]
        raised = [at for at, action in enumerate(entries) if (action.to or 0) >= 2 * big_blind]
        order = state.order_after_the_flop
        return cls(
            in_play,
            depth=float(in_play) / big_blind,
            bet=float(betting.to_match) / big_blind,
            raises=len(raised),
            callers=len(entries) - (raised[-1] + 1 if raised else 0),
            has_entered=any(action.seat == seat for action in entries),
            against_big_blind_alone=state.waiting == state.order[-2:] and betting.bets[seat] > 0,
            in_position=all(order.index(seat) >= order.index(action.seat) for action in entries)
            and (bool(entries) or order[-1] == seat or not betting.bets[seat]),
        )

    @property
    def usual_raise(self) -> float:
        """In big blinds."""
        if self.raises:
            return ((2.2 if self.raises > 1 else 2.5 if self.in_position else 3) + self.callers) * self.bet
        size = 2 if self.depth < 35 else 2.2 if self.depth < 60 else 2.5
        return (size + self.callers + 0.5 * (not self.in_position)) * self.bet


def _in_chips(big_blinds: float, big_blind: float) -> Decimal:
    return exact(round(big_blinds, 2)) * exact(big_blind)
