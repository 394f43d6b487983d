"""Fitting the flop model to solves, and measuring its error on others.

What a hand gets from one flop is mostly that flop's luck. So the fit has *controls* as well: measures of luck whose
mean over all flops is known to be zero, such as the hand's equity on this flop less its equity before it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from core.basics.arrays import Floats, Ints, Singles
from core.cards.deck import COMBO_CARDS, COMBOS, HAND_OF_COMBO, HANDS
from core.cards.multiway import DEALT, pots_won, unblocked
from core.preflop import flop_model as model
from core.preflop.flop_model import SHARE, FlopModel, Pots

from .flop_luck import OWN_FORTUNES, fortunes
from .flop_solves import IN_RANGE, Solve

_OUTSIDE_WEIGHT = 0.6  # of a combination from outside the range, against the mean of one inside


class _Ridge(NamedTuple):
    """How hard a regression holds its coefficients back."""

    of_terms: float
    of_controls: float


# These did best on tables that were left out. There are far fewer pairs, and little luck is left in their difference.
_RIDGE = _Ridge(50, 0.003)
_RIDGE_FOR_PAIRS = _Ridge(300, 10)


@dataclass(frozen=True)
class Samples:
    """A *view* is one solve as one of its players sees it. Arrays run by view, and then by sampled combination."""

    kinds: Ints
    pots: Pots
    pot_traits: Floats
    equities: Floats  # before the flop, against the other's range
    hand_traits: Floats  # view × combination × trait
    in_range: Floats  # each combination's share of the range
    results: Floats  # view × result × combination
    money: Floats  # where losing the starting pot is worth 0, and winning it 1
    worth: Floats  # view × final pot × (winning, losing), in the same unit
    luck: Floats  # view × combination × control
    narrowest: Floats  # the share of all hands in the narrower of the two ranges

    @classmethod
    def of(cls, solves: Sequence[Solve]) -> Self:
        """From what `flop_solves.solve_one` gave."""

        def by_view(name: str) -> Floats:
            return np.concatenate([solve[name] for solve in solves])

        def for_both(name: str) -> Floats:
            return np.array([solve[name] for solve in solves]).repeat(2, axis=0)

        ranges = by_view("ranges").astype(np.float32)
        widths = ranges @ DEALT
        ranges /= widths[:, None]
        other = np.arange(len(ranges)) ^ 1
        worth = by_view("worth")
        factors = (0.5 - worth[:, 2, 1]) / np.maximum(worth[:, 2, 0] - 0.5, 1e-9)
        equities = pots_won(ranges[other]) / unblocked(ranges[other])
        in_position = np.tile([-1.0, 1.0], len(solves))
        pots = Pots(for_both("ratio"), in_position, factors, factors[other])
        of_hands = hand_traits(ranges, equities)
        pot_traits = model.pot_traits(pots) * range_traits(ranges, of_hands)[:, model.RANGE_TRAITS]

        combos = by_view("combos").astype(np.int64)
        hands = HAND_OF_COMBO[combos]
        weights = by_view("weights")
        chances = np.concatenate([solve["chances"].swapaxes(0, 1) for solve in solves])
        made = _made_hands(COMBO_CARDS[combos], for_both("flop").astype(np.int64)[:, None]) - _usual_made_hands()[hands]
        before_flop = np.take_along_axis(equities, hands, axis=1).astype(np.float64)
        results = np.concatenate([(by_view("chips") - before_flop)[:, None], chances], axis=1)
        equity_luck = by_view("equity") - before_flop
        in_range = weights / weights.sum(axis=1, keepdims=True)
        range_luck = np.broadcast_to((equity_luck * in_range).sum(axis=1, keepdims=True), weights.shape)
        fortune = np.concatenate([fortunes(solve["equity"], solve["weights"]) for solve in solves])
        fortune -= by_view("usual_fortunes")
        # What a hit is worth depends on how good the hand was already.
        by_strength = 5 * (before_flop[..., None] - 0.5) * np.concatenate([fortune[..., :OWN_FORTUNES], made], axis=2)
        # Each player knows just which combinations the other has drawn. What that costs one of them, the other gains.
        in_whole_range = np.take_along_axis(ranges, hands, axis=1) / COMBOS
        exposed = 10 * (np.sqrt(in_range) - np.sqrt(in_whole_range))
        drawn = exposed - (exposed * in_range).sum(axis=1, keepdims=True)[other]
        luck = np.dstack([equity_luck, range_luck, drawn, fortune, made, by_strength])
        return cls(
            for_both("kind").astype(np.int64),
            pots,
            pot_traits,
            before_flop,
            np.take_along_axis(of_hands, hands[..., None], axis=1),
            in_range,
            results,
            by_view("money"),
            worth,
            luck,
            np.minimum(widths, widths[other], dtype=np.float64),
        )

    @property
    def weights(self) -> Floats:
        """How much each sample counts. Hands from outside the range count nearly as much as those in it."""
        return np.asarray(np.clip(self.in_range * IN_RANGE, _OUTSIDE_WEIGHT, 3))


def hand_traits(ranges: Singles, equities: Singles) -> Floats:
    """View × hand × trait, from each view's own range and its hands' equities."""
    lead = equities - 0.5
    strength = np.maximum(equities - model.STRONG, 0)
    shares = ranges * DEALT
    presence = shares / (shares + model.HALF_PRESENT)
    rank_shares = np.minimum(shares @ model.unpaired_ranks().T, model.LARGEST_RANK_SHARE)
    overlap = (rank_shares - model.USUAL_RANK_SHARE) @ model.unpaired_ranks()
    by_cards = [np.broadcast_to(trait, equities.shape) for trait in model.card_traits()]
    return np.stack([lead, lead**2, strength**2, overlap, presence, *by_cards], axis=2, dtype=np.float64)


def fit(samples: Samples) -> FlopModel:
    """Least squares for each result, with a small penalty that keeps rarely tested coefficients near zero."""
    rate_powers = _fit_rates(samples)
    scales = FlopModel(np.zeros(0), rate_powers).scales(samples.pots)
    return FlopModel(_fit_results(samples, samples.results, scales, _RIDGE), rate_powers)


def with_more_sizes(fitted: FlopModel, plain: Samples, rich: Samples) -> FlopModel:
    """A model that was fitted to solves with one size, plus what more sizes change.

    `plain` and `rich` are the same pots on the same cards, solved with one size and with more.
    """
    change = _fit_results(plain, rich.results - plain.results, fitted.scales(plain.pots), _RIDGE_FOR_PAIRS)
    return FlopModel(fitted.coefficients + change, fitted.rate_powers)


def predicted_money(fitted: FlopModel, samples: Samples) -> Floats:
    """View × combination: the model's chances, valued as the solve valued its final pots."""
    share, win_half, lose_half, win_all, lose_all = _predicted_results(fitted, samples)
    added = model.stakes(samples.pots.ratio)
    # What each final pot is worth beyond its chips.
    winning = samples.worth[:, 1:, 0] - (1 + added)
    losing = samples.worth[:, 1:, 1] + added
    halfway = win_half * winning[:, [0]] + lose_half * losing[:, [0]]
    return np.asarray(samples.equities + share + halfway + win_all * winning[:, [1]] + lose_all * losing[:, [1]])


def without_luck(samples: Samples, errors: Floats) -> Floats:
    """Errors, less the part that the controls explain."""
    traits = _luck_traits(samples)
    controls = (samples.luck, traits)
    normal = _cross(controls, controls, np.ones_like(errors))
    right_side = traits.T @ np.einsum("vct,vc->vt", samples.luck, errors)
    coefficients, *_ = np.linalg.lstsq(normal, right_side.ravel(), rcond=None)
    by_view = traits @ coefficients.reshape(right_side.shape)
    return np.asarray(errors - np.einsum("vct,vt->vc", samples.luck, by_view))


def range_traits(ranges: Singles, traits: Floats) -> Floats:
    """View × the traits of the ranges, in the order that `flop_model.py` lists them, from `hand_traits`."""
    other = np.arange(len(ranges)) ^ 1
    chances = ranges * DEALT * unblocked(ranges[other])
    parts = []
    for mean in model.OUTLINE:
        # As in the solver, only the means of equity allow for the other's cards.
        weights = chances if mean.trait < model.CONSTANT else ranges * DEALT
        held = np.average(traits[..., mean.trait], axis=1, weights=weights).clip(mean.lowest, mean.highest)
        parts.append((held - mean.usual) / mean.unit)
    lead, *rest = parts
    return np.column_stack([np.ones(len(lead)), lead, lead**2, *rest, *(part[other] for part in rest)])


def _fit_rates(samples: Samples) -> Floats:
    """Poisson regression of the ranges' mean chances, by iteratively reweighted least squares."""
    traits = model.rate_traits(samples.pots)
    means = np.einsum("vrc,vc->vr", samples.results[:, 1:], samples.in_range)
    powers = np.zeros((traits.shape[1], 2))
    powers[0] = -2
    for pot in (0, 1):
        observed = means[:, 2 * pot : 2 * pot + 2].mean(axis=1)
        at_stake = model.stakes(samples.pots.ratio)[:, pot]
        for _ in range(30):
            expected = np.exp(traits @ powers[:, pot])
            curvature = traits.T @ (traits * (at_stake * expected)[:, None])
            powers[:, pot] += np.linalg.solve(curvature, traits.T @ (at_stake * (observed - expected))) / 2
    return powers


def _predicted_results(fitted: FlopModel, samples: Samples) -> Floats:
    """Result × view × combination."""
    terms = np.tensordot(samples.pot_traits, fitted.coefficients, axes=1) * fitted.scales(samples.pots)[..., None]
    results: Floats = np.einsum("vrt,vct->rvc", terms, samples.hand_traits)
    # As in the solver, the two players' shares are made to add up.
    mean_share = (results[SHARE] * samples.in_range).sum(axis=1)
    opponents = np.arange(len(mean_share)) ^ 1
    results[SHARE] -= (mean_share + mean_share[opponents])[:, None] / 2
    return results


def _fit_results(samples: Samples, results: Floats, scales: Floats, ridge: _Ridge) -> Floats:
    """Trait of the pot × result × trait of the hand: the coefficients that best give these results."""
    coefficients = np.zeros((len(model.RANGE_TRAITS), model.RESULTS, model.HAND_TRAITS))
    coefficients[:, SHARE] = _regress(samples, results[:, SHARE], scales[:, SHARE], ridge, adds_up=True)
    # A chance is fitted as a multiple of its scale, or deep pots, where it is tiny, would not count.
    for chance in range(SHARE + 1, model.RESULTS):
        multiples = results[:, chance] / scales[:, [chance]]
        coefficients[:, chance] = _regress(samples, multiples, np.ones(len(scales)), ridge)
    return coefficients


def _regress(samples: Samples, observed: Floats, scale: Floats, ridge: _Ridge, *, adds_up: bool = False) -> Floats:
    """Trait of the pot × trait of the hand: the coefficients of a ridge regression.

    The normal equations are built view by view, which is far quicker.
    With `adds_up`, a prediction is taken less half the sum of the two ranges' mean ones, as the solver takes it.
    """
    of_hands = samples.hand_traits
    pot_traits = samples.pot_traits * scale[:, None]
    luck_traits = _luck_traits(samples)
    weights = samples.weights * _steadiness(samples)[:, None]
    parts = [(of_hands, pot_traits), (samples.luck, luck_traits)]
    blocks = [[_cross(left, right, weights) for right in parts] for left in parts]
    sums = [(by_view.T @ np.einsum("vct,vc->vt", by_combo, weights * observed)).ravel() for by_combo, by_view in parts]
    normal = np.block(blocks)
    right_side = np.concatenate(sums)
    if adds_up:
        own_means = _outer(pot_traits, np.einsum("vct,vc->vt", of_hands, samples.in_range))
        taken_off = np.zeros((len(weights), len(normal)))
        taken_off[:, : own_means.shape[1]] = (own_means + own_means[np.arange(len(weights)) ^ 1]) / 2
        totals = np.hstack([_outer(by_view, np.einsum("vct,vc->vt", by_combo, weights)) for by_combo, by_view in parts])
        crossed = totals.T @ taken_off
        normal += taken_off.T @ (taken_off * weights.sum(axis=1)[:, None]) - crossed - crossed.T
        right_side -= taken_off.T @ (weights * observed).sum(axis=1)
    penalty = np.full(len(normal), ridge.of_controls, np.float64)
    penalty[: len(sums[0])] = ridge.of_terms * _penalties(pot_traits.shape[1]).ravel()
    solved = np.linalg.solve(normal + np.diag(penalty), right_side)
    return np.asarray(solved[: len(sums[0])].reshape(pot_traits.shape[1], -1))


def _penalties(pot_traits: int) -> Floats:
    """Terms for how a range's outline changes one kind of hand are held back most, and the small traits least."""
    penalties = np.ones((pot_traits, model.HAND_TRAITS))
    penalties[0] /= 30
    penalties[:, : model.CONSTANT + 1] *= [0.03, 0.001, 0.0003, 0.06, 1, 0.2]
    penalties[np.array(model.RANGE_TRAITS) > model.LEAD_SQUARED, model.CONSTANT + 1 :] *= 3
    return penalties


def _cross(left: tuple[Floats, Floats], right: tuple[Floats, Floats], weights: Floats) -> Floats:
    """The weighted cross-products of two sets of columns, each a trait of the view times one of the combination."""
    left_combo, left_view = left
    right_combo, right_view = right
    by_combo = (left_combo * weights[..., None]).mT @ right_combo
    by_view = left_view[:, :, None] * right_view[:, None]
    crossed = np.tensordot(by_view, by_combo, axes=(0, 0)).transpose(0, 2, 1, 3)
    return np.asarray(crossed.reshape(crossed.shape[0] * crossed.shape[1], -1))


def _outer(by_view: Floats, by_hand: Floats) -> Floats:
    """View × (trait of the view, trait of the hand)."""
    return (by_view[:, :, None] * by_hand[:, None]).reshape(len(by_view), -1)


def _steadiness(samples: Samples) -> Floats:
    """For each view, about one over its variance. Deep stacks, fear of an all-in and narrow ranges all add luck."""
    _, _, own_fear, other_fear, *_ = samples.pot_traits.T
    by_depth = 1 + np.log1p(samples.pots.ratio)
    by_fear = 1 + 1.5 * np.maximum(np.abs(own_fear), np.abs(other_fear))
    by_width = 1 + 0.04 / samples.narrowest
    return np.asarray(2.8 / (by_depth * by_fear * by_width))


def _luck_traits(samples: Samples) -> Floats:
    """How much luck is worth depends on the stacks, the position and the other's range, if there is much to bet."""
    one, position, own_fear, other_fear, depth, *_ = samples.pot_traits.T
    lead = samples.pot_traits[:, model.RANGE_TRAITS.index(model.LEAD)]
    with_play = np.column_stack([one, position, own_fear, other_fear, lead, depth, depth**2, depth * position])
    return np.column_stack([one, with_play * model.play_left(samples.pots.ratio)[:, None]])


def _made_hands(cards: Ints, flops: Ints) -> Floats:
    """… × kind: whether two cards have each kind of hand or draw on a flop."""
    ranks = cards // 4
    board = flops // 4
    matches = (ranks[..., :, None] == board[..., None, :]).sum(axis=-1)
    pair = ranks[..., 0] == ranks[..., 1]
    top = board.max(axis=-1)
    in_suit = (cards[..., :, None] % 4 == flops[..., None, :] % 4).sum(axis=-1).max(axis=-1)
    in_suit = in_suit + 1 + (cards[..., 0] % 4 == cards[..., 1] % 4)
    held = np.bitwise_or.reduce(1 << ranks, axis=-1) | np.bitwise_or.reduce(1 << board, axis=-1)
    held = held << 1 | held >> 12  # the ace also plays low
    in_a_row = np.max([np.bitwise_count(held >> lowest & 31) for lowest in range(10)], axis=0)
    kinds = [
        pair & (matches[..., 0] > 0),
        pair & (ranks[..., 0] > top),
        ~pair & (matches.max(axis=-1) >= 2),
        ~pair & (matches.min(axis=-1) >= 1),
        ~pair & (matches.max(axis=-1) >= 1),
        ~pair & (ranks == top[..., None]).any(axis=-1),
        *(in_suit == count for count in (3, 4, 5)),
        *(in_a_row == count for count in (4, 5)),
    ]
    return np.stack(np.broadcast_arrays(*kinds), axis=-1).astype(np.float64)


@cache
def _usual_made_hands() -> Floats:
    """Hand × kind: the mean of `_made_hands` over every flop."""
    flops = np.array(list(combinations(range(52), 3)))
    means = []
    for hand in range(HANDS):
        cards = COMBO_CARDS[np.flatnonzero(hand == HAND_OF_COMBO)[0]]
        means.append(_made_hands(cards, flops[~np.isin(flops, cards).any(axis=1)]).mean(axis=0))
    return np.array(means)
