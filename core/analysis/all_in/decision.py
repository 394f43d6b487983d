"""Push, call or fold: every ending's chance times its value, against the value of folding."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...basics import checks
from ...basics.arrays import Floats, frozen
from ...basics.errors import InputError
from ...basics.figures import quoted
from ...cards.deck import HANDS
from ...cards.ranges import Range
from ...cards.showdowns import UNDEALABLE
from ...cards.tables import EVERY_HAND, Hands
from ...spots.spot import Spot
from ...valuation.models import MODEL_NAMES, model_names
from ...valuation.outcomes import Values, value_outcomes
from . import chances
from .chances import Reads
from .endings import Ending, after_entering, after_folding
from .situation import Situation

MODELS = {**MODEL_NAMES, "utility": "Power utility"}
# Chances from the three-way table are held in single precision.
_ROUNDING = 1e-9


def models_of(spot: Spot) -> tuple[str, ...]:
    """The spot's equity models, and where there are prizes a power utility that stands in for them."""
    names = model_names(spot)
    return (*names, *["utility"] * ("icm" in names))


@dataclass(frozen=True, eq=False)
class Game:
    """The endings of a situation, and everyone's value after each outcome: those of entering, then those of folding."""

    now: Situation
    entering: tuple[Ending, ...]
    folding: tuple[Ending, ...]
    values: Values

    @classmethod
    def of(cls, now: Situation) -> "Game":
        """Settle and value every ending."""
        entering, folding = tuple(after_entering(now)), tuple(after_folding(now))
        outcomes = [outcome for ending in (*entering, *folding) for outcome in ending.outcomes]
        return cls(now, entering, folding, value_outcomes(now.spot, outcomes))

    @cached_property
    def models(self) -> tuple[str, ...]:
        """Chips, then the ways of valuing that differ from chips here."""
        return models_of(self.now.spot)

    @property
    def full_model(self) -> str:
        """The model that counts everything at stake."""
        return [model for model in self.models if model != "utility"][-1]

    def hero_values(self, model: str, gamma: float) -> Floats:
        """The hero's value after each outcome. Under `utility` it is `stack^(1 − gamma)`."""
        if model == "utility":
            return np.asarray(
                self.values.chips[:, self.now.hero] ** (1 - checks.amount(gamma, "γ", least=-3, most=0.99))
            )
        by_model = {"chips": self.values.chips, "icm": self.values.without_bounties, "bounties": self.values.worth()}
        return by_model[model][:, self.now.hero]


@dataclass(frozen=True)
class Decision:
    """A game with the chance of each outcome. `entering` has a row for each of the hero's hands."""

    game: Game
    entering: Floats
    folding: Floats

    def values(self, model: str, gamma: float = 0) -> tuple[Floats, float]:
        """The value of entering with each hand, and of folding. A utility is given as the sure stack worth the same."""
        after_entry, after_fold = np.split(self.game.hero_values(model, gamma), [self.entering.shape[1]])
        power = 1 / (1 - gamma) if model == "utility" else 1
        return (self.entering @ after_entry) ** power, float(self.folding @ after_fold) ** power

    def gains(self, model: str, gamma: float = 0) -> Floats:
        """What entering gains over folding, for each hand."""
        enter, fold = self.values(model, gamma)
        return np.where(np.abs(enter - fold) <= _ROUNDING * fold, 0.0, enter - fold)

    def profitable(self, model: str, gamma: float = 0) -> Range:
        """The hands that gain by entering."""
        return Range.of_hands((self.gains(model, gamma) > 0).astype(np.float64))


def decide(game: Game, reads: Reads, hands: Hands = EVERY_HAND) -> Decision:
    """The decision for all 169 hands, or for some."""
    now = game.now
    for seat in (*now.shovers, *([] if now.opener is None else [now.opener])):
        if not reads.holds[seat].combos:
            raise InputError(
                f"The range of {quoted(now.spot.names[seat])} is empty, yet they have acted. Add a hand to it."
            )
    folding = chances.without_hero(game.folding, reads)
    if not folding.any():
        raise InputError(UNDEALABLE)
    return Decision(game, frozen(chances.with_hero(game.entering, reads, hands)), frozen(folding))


def decide_as_typed(game: Game, villain: int, equity: float, call_chance: float) -> Decision:
    """The decision with no cards: every hand has the same equity against one opponent."""
    entering = chances.as_typed(game.entering, villain, equity, call_chance)
    folding = chances.as_typed(game.folding, villain, 0.5, 0)
    if abs(entering.sum() - 1) > 1e-9 or abs(folding.sum() - 1) > 1e-9:
        raise InputError(
            "A typed equity covers one opponent, and here two could reach the showdown. Use ranges instead."
        )
    return Decision(game, frozen(np.tile(entering, (HANDS, 1))), frozen(folding))


@dataclass(frozen=True)
class Sensitivity:
    """One hand's gain under each model as a range widens, and the widths at which it changes sign."""

    widths: Floats
    gains: dict[str, Floats]

    def break_evens(self, model: str) -> list[float]:
        """Each crossing of zero, by straight lines between the widths tried."""
        known = ~np.isnan(self.gains[model])
        x, y = self.widths[known], self.gains[model][known]
        crossings = np.flatnonzero((y[:-1] > 0) != (y[1:] > 0))
        return [float(x[n] + (x[n + 1] - x[n]) * y[n] / (y[n] - y[n + 1])) for n in crossings]


def sensitivity(game: Game, reads: Reads, hand: int, seat: int, gamma: float = 0) -> Sensitivity:
    """Widen one opponent's range to any two: their shove if they have shoved, or else their call."""
    widths = list(dict.fromkeys(Range.top(share) for share in np.linspace(0.02**0.5, 1, 18) ** 2))
    role = "holds" if seat in game.now.shovers else "calls"
    gains = np.full((len(game.models), len(widths)), np.nan)
    for column, width in enumerate(widths):
        ranges = tuple(width if other == seat else kept for other, kept in enumerate(getattr(reads, role)))
        varied = replace(reads, holds=ranges) if role == "holds" else replace(reads, calls=ranges)
        decision = decide(game, varied, np.array([hand]))
        gains[:, column] = [decision.gains(model, gamma)[0] for model in game.models]
    return Sensitivity(np.array([width.share for width in widths]), dict(zip(game.models, gains, strict=True)))
