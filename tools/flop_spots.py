"""Pots for the flop model to learn from: two ranges, a position, stacks, and what they are played for.

They come from solving random tables before the flop, with the model as it now is, so they are the pots that the solver
meets. Most are then played with a random *taste*, so that the model also learns how values answer to other ranges.

A solver that has a choice of sizes seeks out whatever the model overrates. So some tables are *probes*: small ones with
two sizes for every raise, of which only the shallow pots are taken, since those are cheap to solve well.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core import Spot, solve_preflop
from core.basics.arrays import Floats, Singles
from core.cards.deck import HANDS
from core.cards.multiway import DEALT
from core.hands.state import HandState
from core.preflop.flop_model import card_traits
from core.preflop.solved_tree import SolvedTree
from core.preflop.tree import Tree

BIG_BLIND = 100
KINDS = ("limped", "raised out of position", "raised in position", "re-raised out of position", "re-raised in position")
_SEATS = {2: 0.26, 3: 0.22, 4: 0.14, 5: 0.1, 6: 0.16, 7: 0.05, 8: 0.04, 9: 0.03}  # how often a table has so many
_PROBE_SEATS = {2: 0.6, 3: 0.4}
_PROBE_RATIO = 4  # of stack to pot, at most
_IN_MONEY = 0.35  # the share of tables that are not played for chips
_AS_SOLVED = 0.25  # the share of ranges that have no taste
_SHALLOWEST = 0.1  # ratio of stack to pot
_DRAWS = 200  # of pots, after which a table is given up
_NARROWEST = 0.012  # of all hands: a pot with a narrower range is passed over


@dataclass(frozen=True)
class Pot:
    """Seat 0 is the button and seat 1 is first to act. Any other seats are only there for the prizes."""

    kind: int  # one of `KINDS`, which name the last player to raise
    ranges: Floats  # player × hand, the first to act first
    spot: Spot


def random_pots(count: int, rng: np.random.Generator, *, is_probe: bool = False) -> list[Pot]:
    """Some heads-up pots of one random table, with chips still to bet."""
    table = _random_table(rng, _PROBE_SEATS, (14, 70)) if is_probe else _random_table(rng, _SEATS, (6.5, 140))
    has_two_sizes = is_probe or (len(table["players"]) <= 4 and rng.random() >= 0.5)
    solved = solve_preflop(Spot.from_dict(table), sizes=_random_sizes(rng) if has_two_sizes else {}).whole
    nodes = Tree(solved.game, solved.lines.__contains__).root.walk()
    deepest = _PROBE_RATIO if is_probe else np.inf
    flops = [node.state for node in nodes if _SHALLOWEST < _heads_up_ratio(node.state) <= deepest]

    # A rare pot still decides whether an earlier option is taken, so it is drawn far more often than it comes up.
    odds = np.array([_chance_of(solved, state) for state in flops]) ** 0.5
    pots: list[Pot] = []
    for _ in range(_DRAWS if flops else 0):
        state = flops[rng.choice(len(flops), p=odds / odds.sum())]
        seats = [seat for seat in state.order_after_the_flop if seat in state.betting.live]
        ranges = np.array([_range_of(solved, state, seat, rng) for seat in seats])
        if (ranges @ DEALT).min() > _NARROWEST:
            pots.append(Pot(_kind(state, seats[1]), ranges, _spot(table, state, seats)))
        if len(pots) == count:
            return pots
    return random_pots(count, rng, is_probe=is_probe)


def _random_table(rng: np.random.Generator, sizes: dict[int, float], span: tuple[float, float]) -> dict[str, Any]:
    """Stacks of about so many big blinds, played for chips, for prizes, or for prizes and bounties."""
    seats = int(rng.choice(list(sizes), p=list(sizes.values())))
    unevenness = rng.choice([0, 0.3, 0.6])
    depths = _log_uniform(rng, *span) * rng.lognormal(0, unevenness, seats)
    stacks = np.round(depths.clip(3, 250) * BIG_BLIND)
    antes: list[dict[str, Any]] = [{}, {"ante": BIG_BLIND / 8}, {"ante": BIG_BLIND, "ante_type": "big_blind"}]
    blinds = {"small": BIG_BLIND / 2, "big": BIG_BLIND, **antes[rng.integers(len(antes))]}
    table = {"version": 1, "players": [{"stack": stack} for stack in stacks], "blinds": blinds}
    if rng.random() >= _IN_MONEY:
        return table

    others = np.round(stacks.mean() * rng.lognormal(-0.4, 0.7, rng.integers(seats == 2, 4)))
    players = seats + len(others)
    prizes = _log_uniform(rng, 1.02, 1.9) ** -np.arange(players - rng.integers(2))
    prizes *= 100 / prizes.sum()
    head = rng.uniform(0.3, 1.5) * 100 / players if rng.random() < 0.3 else None
    return {
        **table,
        "players": [{"stack": stack, "bounty": head} for stack in stacks],
        "others": [{"stack": stack, "bounty": head} for stack in others],
        "payouts": prizes.tolist(),
        "bounties": {"cash_share": 0.5} if head else None,
    }


def _random_sizes(rng: np.random.Generator) -> dict[str, Any]:
    """A small and a large size of each raise, so that every size of pot is met at every depth."""
    small_open, large_open = rng.uniform([2, 2.5], [2.5, 7]).round(1)
    small_three_bet, large_three_bet = rng.uniform([2.2, 3.5], [3.2, 5]).round(1)
    return {
        "opens": [small_open, large_open],
        "three_bets": [small_three_bet, large_three_bet],
        "limps": "everyone" if rng.random() < 0.3 else "small_blind",
    }


def _heads_up_ratio(state: HandState) -> float:
    """The ratio of stack to pot where just two players see the flop, and otherwise 0."""
    betting = state.betting
    if not state.is_over or len(betting.live) != 2:
        return 0
    return float(min(map(betting.behind, betting.live)) / betting.pot)


def _turns(solved: SolvedTree, state: HandState) -> list[tuple[int, slice, int]]:
    """For each decision on the way to a state: its seat, the numbers of its options, and which of them is taken."""
    menu = solved.game.menu
    turns = []
    for length, action in enumerate(state.history):
        line = state.history[:length]
        if line in solved.lines:
            taken = menu.option_index(menu.state_after(line), action)
            assert taken is not None
            turns.append((action.seat, solved.options_of(solved.lines[line]), taken))
    return turns


def _chance_of(solved: SolvedTree, state: HandState) -> float:
    _, options, taken = _turns(solved, state)[-1]
    return float(solved.chances[options][taken])


def _range_of(solved: SolvedTree, state: HandState, seat: int, rng: np.random.Generator) -> Floats:
    """How often each hand plays as the seat did, as solved or with some taste. The most frequent hand has 1."""
    with_taste = 0 if rng.random() < _AS_SOLVED else rng.random()
    hands = np.ones(HANDS)
    for actor, options, taken in _turns(solved, state):
        if actor == seat:
            mix = (1 - with_taste) * solved.frequencies[options] + with_taste * _by_taste(solved.by_hand[options], rng)
            hands *= mix[taken] + solved.slips[options][taken]
    return np.asarray(hands / hands.max())


def _by_taste(values: Singles, rng: np.random.Generator) -> Floats:
    """Option × hand: the mix of a player who misjudges each option a little, and more so with some kinds of hand."""
    misjudging = _log_uniform(rng, 0.03, 0.6)  # big blinds
    liking = rng.normal(0, misjudging / 2, (len(values), len(card_traits())))
    liking[:, 0] *= 2  # for the option itself, whatever the hand
    believed = values + liking @ card_traits()
    odds = np.exp((believed - believed.max(axis=0)) / (misjudging / 3))
    return np.asarray(odds / odds.sum(axis=0))


def _kind(state: HandState, last_to_act: int) -> int:
    raisers = [action.seat for action in state.history if action.to]
    if not raisers:
        return KINDS.index("limped")
    how = "re-raised" if len(raisers) > 1 else "raised"
    where = "in position" if raisers[-1] == last_to_act else "out of position"
    return KINDS.index(f"{how} {where}")


def _spot(table: dict[str, Any], state: HandState, seats: list[int]) -> Spot:
    """A table of just these two seats, who have limped into the same pot, with the rest of it as their antes."""
    betting = state.betting
    paid = float(betting.pot) / 2

    def with_chips(seat: int, chips_in_pot: float) -> dict[str, Any]:
        return {**table["players"][seat], "stack": float(betting.behind(seat)) + chips_in_pot}

    folded = [with_chips(seat, 0) for seat in state.order if seat not in seats and betting.behind(seat)]
    two_seats = {
        **table,
        "players": [with_chips(seat, paid) for seat in reversed(seats)],
        "others": [*folded, *table.get("others", [])] if "payouts" in table else [],
        "blinds": {"small": BIG_BLIND / 2, "big": BIG_BLIND, "ante": paid - BIG_BLIND},
        "actions": [{"seat": 0, "type": "call"}, {"seat": 1, "type": "call"}],
    }
    return Spot.from_dict(two_seats)


def _log_uniform(rng: np.random.Generator, least: float, most: float) -> float:
    return float(np.exp(rng.uniform(np.log(least), np.log(most))))
