"""One cheap solve of a random pot on a random flop, and what each hand got from it.

Many different flops teach more than a few accurate ones. So a solve has 96 combinations from each range, every third
river, and one size for each bet. It also has 32 combinations from outside each range, at a weight too small to matter:
the preflop solver needs to know what the hands that do not call would have been worth.

With one size, a range of very good and very poor hands wins less than it should. So some pots are solved twice on the
same cards, once with more sizes. Luck is nearly the same in both, so a few such pairs measure the difference.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Floats
from core.cards.deck import COMBO_CARDS, COMBO_MASKS, COMBOS, HAND_OF_COMBO
from core.hands.actions import FLOP, RIVER
from core.hands.rake import NO_RAKE
from core.postflop.boards import Board, Cards, is_possible, next_boards, unblocked_weight
from core.postflop.dealt_hands import DealtHands
from core.postflop.inputs import chip_of, street_starts
from core.postflop.kernels.arrays import AVERAGE, Walk
from core.postflop.menu import Menu
from core.postflop.payoffs import Payoffs
from core.postflop.sizes import Offer, Situation, Sizes, fitted
from core.postflop.solver import Solver
from core.postflop.starting_ranges import StartingRanges
from core.postflop.tree import Node, build_tree
from core.preflop import flop_model
from core.valuation.models import model_for
from core.valuation.states import States

from .flop_luck import usual_fortunes
from .flop_spots import KINDS, Pot, random_pots

Solve = dict[str, Floats]
FIRST_PROBE = 10_000  # of the tables' numbers
_POTS_OF_A_TABLE = 6
IN_RANGE = 96
OUTSIDE = 32
_OUTSIDE_WEIGHT = 1e-3
_SEATS = (1, 0)  # in the order of play


@dataclass(frozen=True)
class OneSize(Sizes):
    """A third of the pot on the flop, and then bets that grow evenly towards all-in. Each street has one raise."""

    def offer(self, at: Situation) -> Offer:
        if at.bets_so_far:
            return fitted(at, (0.55,) if at.bets_so_far == 1 else (), shove_up_to=0)
        if at.street == FLOP:
            return fitted(at, (0.33,), shove_up_to=1.5)
        if at.is_lead and at.street < RIVER:
            return Offer()
        even_share = ((1 + 2 * at.behind / at.pot) ** (1 / (RIVER + 1 - at.street)) - 1) / 2
        largest = 1.0 if at.street == RIVER else 0.85
        return fitted(at, (min(max(even_share, 0.4), largest),), shove_up_to=0)


@dataclass(frozen=True)
class TwoSizes(Sizes):
    """A small and a large bet for either player on every street, one raise, and all-in where that is a usual size."""

    def offer(self, at: Situation) -> Offer:
        if at.bets_so_far:
            return fitted(at, (0.45,) if at.bets_so_far == 1 else (), shove_up_to=1.5)
        if at.street == FLOP:
            return fitted(at, (0.25, 0.66), shove_up_to=1.5)
        is_deep = at.behind > 3 * at.pot
        return fitted(at, (0.4, 1.0) if is_deep else (0.33, 0.75), shove_up_to=2.5)


class Effort(NamedTuple):
    """How well a pot is solved."""

    name: str
    sizes: Sizes
    iterations: int  # 36 leave a gap of 1% to 2% of the pot
    river_step: int  # one river in so many is dealt. An even step would leave out two suits


CHEAP = Effort("cheap", OneSize(), 36, 3)
# The two of a pair.
PLAIN = Effort("plain", OneSize(), 36, 5)
RICH = Effort("rich", TwoSizes(), 72, 5)


def solves_of_table(number: int) -> list[Solve]:
    """Several pots of one random table, solved cheaply, and some of them in pairs. A probe has only pairs."""
    is_probe = number >= FIRST_PROBE
    pots = random_pots(_POTS_OF_A_TABLE, np.random.default_rng(number), is_probe=is_probe)
    usual = usual_fortunes(np.array([pot.ranges for pot in pots]), np.random.default_rng((number, len(pots) + 1)))
    solves = []
    for each, pot in enumerate(pots):
        if not is_probe:
            solves.append(solve_one(pot, usual[each], (number, each), CHEAP))
        if is_probe or each == 0 or _is_worth_a_pair(pot):
            solves += [solve_one(pot, usual[each], (number, len(pots), each), effort) for effort in (PLAIN, RICH)]
    return solves


def _is_worth_a_pair(pot: Pot) -> bool:
    """More sizes do most for a re-raiser who acts first. Such a pot is also shallow, so its pair costs little."""
    return KINDS[pot.kind] == "re-raised out of position" and not pot.spot.payouts


def solve_one(pot: Pot, usual: Floats, seed: tuple[int, ...], effort: Effort) -> Solve:
    """Solve a pot on the cards that the seed deals. `usual` is its `usual_fortunes`.

    Arrays are player × combination, the first to act first. Amounts are in pots.
    """
    rng = np.random.default_rng(seed)
    flop = _random_flop(pot, rng)
    drawn = [_drawn_range(hands[HAND_OF_COMBO] * is_possible(flop), flop, rng) for hands in pot.ranges]
    combos = [np.flatnonzero(weights) for weights in drawn]

    (start,), played, _ = street_starts(pot.spot, flop)
    root = build_tree(start, Menu(effort.sizes, FLOP, chip_of(start, played)))
    payoffs = Payoffs.of(root, _SEATS, pot.spot, None, NO_RAKE)
    dealt = DealtHands(_thinned_runouts(flop, effort.river_step, rng), combos)
    solver = Solver(root, payoffs, dealt, StartingRanges(drawn), ())
    for _ in range(effort.iterations):
        solver.iterate()

    chips = float(start.betting.pot)
    behind = np.array([float(start.betting.behind(seat)) for seat in (0, 1)])
    stakes = np.append(0, flop_model.stakes(behind.min() / chips))  # what each adds in the three final pots
    by_measure = np.array([_measured(solver, root, stakes, player) for player in (0, 1)]).swapaxes(0, 1)
    return {
        "effort": np.array(effort.name),
        "kind": np.array(pot.kind),
        "ranges": pot.ranges,
        "flop": np.array(flop),
        "ratio": stakes[2],
        "pot": np.array(chips),
        "worth": _worth_of_final_pots(pot, behind, chips, stakes, payoffs),
        "combos": np.array(combos),
        "weights": np.array([weights[held] for weights, held in zip(drawn, combos, strict=True)]),
        "chances": by_measure[:4],  # of winning and losing the middle pot, and of winning and losing all-in
        "chips": by_measure[4],
        "money": by_measure[5],
        "equity": by_measure[6],
        "usual_fortunes": np.take_along_axis(usual, HAND_OF_COMBO[combos][..., None], axis=1).astype(np.float32),
    }


def _measured(solver: Solver, root: Node, stakes: Floats, player: int) -> Floats:
    """Measure × a player's combination: its four chances, its chips, its money, and its equity on the flop."""
    measures = [partial(_chance, root, stakes, player, stake, won) for stake in (1, 2) for won in (True, False)]
    measures += [partial(_chips, root, player), partial(_money, solver.payoffs, player)]
    totals = [solver.totals(player, measure) for measure in measures]
    dealt = solver.walker.dealt
    other_range = solver.entry.average(1 - player)
    pots_won = solver.checked_down.walk(Walk(player, AVERAGE), dealt.to_row(1 - player, other_range))[0]
    totals.append(dealt.by_combo(player, pots_won))
    means = np.array(totals) / np.maximum(unblocked_weight(other_range), 1e-9)
    return np.asarray(means[:, dealt.combos[player]])


def _random_flop(pot: Pot, rng: np.random.Generator) -> Cards:
    """Deal the players' hands first, so that the flop has fewer of the cards that they tend to hold."""
    while True:
        weights = pot.ranges[:, HAND_OF_COMBO]
        first, second = (rng.choice(COMBOS, p=each / each.sum()) for each in weights)
        if not COMBO_MASKS[first] & COMBO_MASKS[second]:
            deck = np.setdiff1d(np.arange(52), COMBO_CARDS[[first, second]])
            return tuple(rng.choice(deck, 3, replace=False).tolist())


def _drawn_range(weights: Floats, flop: Cards, rng: np.random.Generator) -> Floats:
    """128 combinations. Up to 96 stand for the range, spread evenly over its hands by systematic sampling."""
    by_hand = np.lexsort((rng.random(COMBOS), HAND_OF_COMBO))
    steps = (np.arange(IN_RANGE) + rng.random()) / IN_RANGE * weights.sum()
    counts = np.bincount(by_hand[np.searchsorted(weights[by_hand].cumsum(), steps)], minlength=COMBOS)
    drawn = counts / counts.max()
    spare = np.flatnonzero(is_possible(flop) * (counts == 0))
    # Each of the 169 hands is about as likely to be tried, and not each combination.
    odds = 1 / np.bincount(HAND_OF_COMBO)[HAND_OF_COMBO[spare]]
    wanted = IN_RANGE + OUTSIDE - np.count_nonzero(counts)
    drawn[rng.choice(spare, wanted, replace=False, p=odds / odds.sum())] = _OUTSIDE_WEIGHT / counts.max()
    return np.asarray(drawn)


def _thinned_runouts(flop: Cards, step: int, rng: np.random.Generator) -> list[list[Board]]:
    """Every turn, and one river in `step` from a random start. Thinning the turns would tell the players too much."""
    start = Board(flop, swaps=(0,))
    turns = next_boards(start)
    rivers = [river for turn in turns for river in next_boards(turn)[rng.integers(step) :: step]]
    return [[start], turns, [Board(river.cards, river.swaps, copies=step) for river in rivers]]


def _results(root: Node, ending: Node, player: int) -> tuple[float, Floats]:
    """The pots that each player has added by an ending, and the player's share on winning, tying and losing."""
    betting = ending.betting
    matched = min(betting.stake(seat) - root.betting.stake(seat) for seat in _SEATS)
    shares = [1, 0.5, 0] if len(betting.live) == 2 else [float(_SEATS[player] in betting.live)] * 3
    return float(matched / root.betting.pot), np.array(shares)


def _chips(root: Node, player: int, ending: Node) -> Floats:
    added, shares = _results(root, ending, player)
    return shares * (1 + 2 * added) - added


def _money(payoffs: Payoffs, player: int, ending: Node) -> Floats:
    return payoffs.to_player(player, ending) / payoffs.pot_worth(_SEATS[player])


def _chance(root: Node, stakes: Floats, player: int, stake: int, won: bool, ending: Node) -> Floats:
    """An ending counts towards the two final pots on either side of it, so as to keep its mean. A tie risks nothing."""
    added, shares = _results(root, ending, player)
    return np.asarray(np.interp(added, stakes, np.arange(3) == stake) * (shares == won))


def _worth_of_final_pots(pot: Pot, behind: Floats, chips: float, stakes: Floats, payoffs: Payoffs) -> Floats:
    """Player × final pot × (winning, losing), where losing the starting pot is worth 0 and winning it 1."""
    worth = np.empty((2, 3, 2))
    added = np.minimum(stakes * chips, behind.min())
    added[2] = behind.min()
    for player, seat in enumerate(_SEATS):
        for result, winner in enumerate((seat, 1 - seat)):
            stacks = behind - added[:, None]
            stacks[:, winner] += chips + 2 * added
            knockouts = np.zeros((3, 2, 2))
            knockouts[:, winner, 1 - winner] = stacks[:, 1 - winner] == 0
            values = model_for(pot.spot).values(States(stacks, knockouts))[:, seat]
            worth[player, :, result] = (values - payoffs.base[seat]) / payoffs.pot_worth(seat)
    return worth
