"""Write `core/cards/data/multiway.npz`, which `core/cards/opponents.py` explains: `python -m tools.multiway_tables`.

The effect of a dead card is a least-squares fit to the three-way table. The kinds of board start as clusters of real
boards. Their edges are then fitted, for random ranges, to that table and to real deals of four to seven hands.
"""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.vq import kmeans2

from core.basics.arrays import Floats, Singles
from core.cards import tables
from core.cards.deck import COMBO_MASKS, COMBOS, COMBOS_IN_HAND, HAND_OF_COMBO, HANDS, RANKS_IN_HAND
from core.cards.evaluator import every_board
from core.cards.multiway import DEALT, unblocked
from core.cards.opponents import MultiwayTable, Opponents
from core.cards.orders import finishing_orders, pot_shares
from core.cards.strength import best_first, top_hands
from core.cards.table_files import DATA

KINDS = 12
_BOARDS = 8_000
_STEPS = 2_000
_BATCH = 48
_DEALS = 2_000
_SHOWDOWNS = {2: 20_000, 3: 3_000, 4: 2_000, 5: 1_000, 6: 500}  # to fit, by the number of opponents
_COMBOS_BY_HAND = np.argsort(HAND_OF_COMBO, kind="stable")
_FIRST = np.cumsum(COMBOS_IN_HAND) - COMBOS_IN_HAND
rng = np.random.default_rng(0)


@dataclass(frozen=True)
class Showdowns:
    """Each hand's share of a pot that it contests with some of the opponents. The rest hold dead cards."""

    shapes: Singles  # showdown × opponent × hand
    contesting: Floats  # showdown × opponent
    shares: Floats  # showdown × hand
    trust: Floats


def random_range(narrowest: float) -> Singles:
    """The best hands by some mix of tastes, at times without the very best, or a single hand. It averages 1."""
    against = tables.heads_up(top_hands(rng.uniform(0.15, 1) ** 2))
    score = against @ [pot_shares(order)[0] for order in finishing_orders(2)] / against.sum(axis=1)
    score += rng.normal(0.01, 0.03) * (COMBOS_IN_HAND == 4) + rng.normal(0, 0.04) * (COMBOS_IN_HAND == 6)
    score += rng.normal(0, 0.02) * RANKS_IN_HAND[:, 0] + rng.normal(0, 0.01, HANDS)
    order = np.argsort(-score)
    width = np.exp(rng.uniform(np.log(narrowest), 0.1))
    above = np.empty(HANDS)
    above[order] = np.cumsum(DEALT[order]) - DEALT[order]
    skipped = rng.uniform(0, 0.25) if rng.random() < 0.3 else 0
    hands = (above <= skipped + width) & (above + DEALT > skipped)
    return np.asarray(hands / (hands @ DEALT), np.float32)


def from_table(count: int, deals: Floats, both: Floats) -> Showdowns:
    """Two opponents."""
    shapes = np.array([[random_range(0.004), random_range(0.004)] for _ in range(count)])
    dealt, won = (
        np.concatenate([
            np.einsum("sbh,sb->sh", (part[:, 0] @ table.reshape(HANDS, -1)).reshape(-1, HANDS, HANDS), part[:, 1])
            for part in np.split(shapes, 40)
        ])
        for table in (deals, both)
    )  # fmt: skip
    return Showdowns(shapes, np.ones((count, 2)), won / np.maximum(dealt, 1e-9), np.where(dealt > 1, 2.0, 0.0))


def from_deals(count: int, opponents: int) -> Showdowns:
    """Deals in which cards collide are thrown away."""
    shapes = np.array([[random_range(0.015 * opponents) for _ in range(opponents)] for _ in range(count)])
    contesting = np.arange(opponents) < np.where(rng.random(count) < 0.7, opponents, opponents - 1)[:, None]
    shares, trust = np.zeros((2, count, HANDS))
    for n, ranges in enumerate(shapes):
        combos = np.array([rng.choice(np.flatnonzero(hands[HAND_OF_COMBO]), 10 * _DEALS) for hands in ranges])
        boards = every_board().take(rng.integers(len(every_board().cards), size=10 * _DEALS))
        out = np.bitwise_or.reduce(COMBO_MASKS[combos]) | boards.cards
        kept = np.flatnonzero(np.bitwise_count(out) == 5 + 2 * opponents)[:_DEALS]
        boards = boards.take(kept)
        own = _COMBOS_BY_HAND[_FIRST + rng.integers(COMBOS_IN_HAND)][:, None]
        theirs = boards.strengths(combos[contesting[n]][:, kept])
        ours = boards.strengths(own)
        best = theirs.max(axis=0)
        possible = COMBO_MASKS[own] & out[kept] == 0
        won = (ours > best) + (ours == best) / (1 + (theirs == best).sum(axis=0))
        shares[n] = (won * possible).sum(axis=1) / np.maximum(possible.sum(axis=1), 1)
        trust[n] = possible.sum(axis=1) / 1000
    return Showdowns(shapes, contesting.astype(np.float64), shares, trust)


def three_way_tables() -> tuple[Floats, ...]:
    """Opponent × opponent × hand: the deals, the pots won from the first opponent, and those won from both."""
    orders = finishing_orders(3)
    weights = np.array([[1, pot_shares(order, 2)[0], pot_shares(order)[0]] for order in orders])
    by_hand = [np.tensordot(weights.T, tables.three_way_for(hand / COMBOS_IN_HAND), 1) for hand in np.eye(HANDS)]
    return tuple(np.stack(by_hand, axis=-1, dtype=np.float32))


def dead_cards(deals: Floats, first: Floats) -> Singles:
    """Opposing hand × rank × hand: what a dead card of the rank does for the hand, by way of the board."""
    surplus = first - deals * (first.sum(axis=1) / deals.sum(axis=1))[:, None]
    fits = [
        np.linalg.lstsq(RANKS_IN_HAND * combos[:, None] ** 0.5, surplus[..., hand].T / np.outer(combos**0.5, combos))[0]
        for hand, combos in enumerate(tables.opposing_combos())
    ]
    return np.array(fits, np.float32).T


def kinds_of_board() -> tuple[Singles, Singles]:
    """Real boards, grouped for each hand by which hands it beats on them: each group's chance, and its wins."""
    boards = every_board().take(rng.integers(len(every_board().cards), size=_BOARDS))
    strengths = boards.strengths(np.arange(COMBOS)[:, None])
    free = COMBO_MASKS[:, None] & boards.cards == 0
    of_hand = (np.arange(HANDS)[:, None] == HAND_OF_COMBO).astype(np.float32)
    weights = np.sqrt(COMBOS_IN_HAND * (np.exp(-np.argsort(best_first()) / 25) + 0.1))  # good hands are met most
    chances = []
    wins = []
    for combo in _COMBOS_BY_HAND[_FIRST]:
        possible = (free & (COMBO_MASKS & COMBO_MASKS[combo] == 0)[:, None])[:, free[combo]].astype(np.float32)
        beaten = (np.sign(strengths[combo] - strengths)[:, free[combo]] + np.float32(1)) / 2
        by_board = ((of_hand @ (possible * beaten) + 5e-4) / (of_hand @ possible + 1e-3)).T
        kind = kmeans2(by_board * weights, KINDS, iter=15, minit="++", seed=rng)[1]
        chances.append(np.bincount(kind) / len(kind))
        wins.append([by_board[kind == n].mean(axis=0) for n in range(KINDS)])
    return np.array(chances, np.float32).T, np.array(wins, np.float32).T


def gradient(table: MultiwayTable, data: Showdowns) -> Singles:
    """The gradient of a batch's squared error in the edges. Dead cards' shifts are taken as fixed."""
    picked = rng.integers(len(data.shapes), size=_BATCH)
    opponents = data.shapes.shape[1]
    shapes = data.shapes[picked].reshape(-1, HANDS)
    contesting = data.contesting[picked][..., None, None] > 0
    read = Opponents(np.vstack([shapes, np.ones((1, HANDS), np.float32)]), opponents + 1, table)
    rows = np.arange(len(shapes)).reshape(_BATCH, opponents)
    shown = read.shown(np.insert(rows, 0, len(shapes), axis=1), np.zeros((_BATCH, 13), np.float32))
    wins = np.where(contesting, read.on_kinds[rows] + read.give[rows] * shown.shifts[:, 0, 1:, None], 1)
    kinds = table.constants.kinds[:, :HANDS]
    error = ((wins.prod(axis=1) * kinds).sum(axis=1) - data.shares[picked]) * data.trust[picked]
    without = np.stack([np.delete(wins, n, axis=1).prod(axis=1) for n in range(opponents)], axis=1) * contesting
    without -= (without * kinds).sum(axis=2, keepdims=True)
    slope = (without * error[:, None, None]).astype(np.float32).reshape(len(shapes), KINDS, HANDS)
    slope /= unblocked(shapes)[:, None]
    return np.asarray(shapes.T @ slope.reshape(len(shapes), -1)).reshape(HANDS, KINDS, HANDS)


def main() -> None:
    """Adam's descent (Kingma and Ba, 2014), keeping each pair of hands' exact equity."""
    deals, first, both = three_way_tables()
    data = [from_table(count, deals, both) if n == 2 else from_deals(count, n) for n, count in _SHOWDOWNS.items()]
    dead = dead_cards(deals, first)
    kinds, edges = kinds_of_board()
    equity = (first.sum(axis=1) / deals.sum(axis=1))[:, None]
    speed = 0 * edges
    size = 0 * edges[:, :1]
    for step in range(1, _STEPS + 1):
        edges -= (edges * kinds).sum(axis=1, keepdims=True)
        table = MultiwayTable.of(dead, edges, kinds)
        slope = sum(gradient(table, each) for each in (data[0], data[0], data[1], data[2 + step % 3]))
        speed = 0.9 * speed + 0.1 * slope
        size = 0.99 * size + 0.01 * np.mean(np.square(slope), axis=1, keepdims=True)
        move = 0.004 * (1 - step / _STEPS) * speed / (np.sqrt(size / (1 - 0.99**step)) + 1e-9)
        edges = (equity + edges - move).clip(-0.05, 1.05) - equity
    edges -= (edges * kinds).sum(axis=1, keepdims=True)
    np.savez_compressed(DATA / "multiway.npz", dead=dead.astype("f2"), edges=edges.astype("f2"), kinds=kinds)


if __name__ == "__main__":
    main()
