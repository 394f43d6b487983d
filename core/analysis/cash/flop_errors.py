"""How far the flop model could move a player's win rate.

Its error is measured by *group*: the kind of pot, the player's part in it, and a band of equity. What one player is
given too much, the other is given too little. So over an orbit an error counts only as far as the hero is in that group
more often, or for larger pots, than the hero's opponents are. At equal stacks it all cancels.

The model also leaves one thing out: what a short stack gains when deeper ones bet each other out after the flop.
"""

import numpy as np

from ...basics.arrays import Floats, Ints, Singles
from ...cards.deck import HANDS
from ...cards.multiway import DEALT, pots_won, unblocked
from ...hands.state import HandState
from ...preflop.flop_model import play_left
from ...preflop.kernels.arrays import Ranges
from ...preflop.playout import Playout

# As shares of the pot. The first allows for the model's error in chips, as `tools/flop_model.py` measures it on solves
# with one size, and for what more sizes change. The second is the error of checking every pot down. That is all that
# play after the flop amounts to, so it is allowed for pots that the model was not fitted to.
HEADS_UP_ERROR = 0.012
UNFITTED_ERROR = 0.092
_EQUITY_BANDS = (0.35, 0.42, 0.5, 0.58, 0.68)
_DEPTH_BANDS = (2, 6)  # stack-to-pot ratios
_MOST_RAISES = 3
# Three or more players, raises, depth, whether the player raised last, position, equity.
GROUP_SHAPE = (2, _MOST_RAISES + 1, len(_DEPTH_BANDS) + 1, 2, 2, len(_EQUITY_BANDS) + 1)
GROUPS = int(np.prod(GROUP_SHAPE))


def shifts_by_group(playout: Playout, ranges: Ranges) -> Floats:
    """Seat × group: how far an error of the usual size in that group alone moves the seat's value, in chips a hand."""
    layout = playout.layout
    flops = playout.endings.flops
    shifts = np.zeros((layout.seats, GROUPS))
    if flops is None:
        return shifts
    duels = flops.duels
    shapes = ranges.shapes[layout.held_at_end[flops.endings[:, None], duels.seats], :HANDS]  # pair × player × hand
    is_crowded = duels.weight < 1
    at_stake = playout.ending_chances(ranges)[flops.endings] * duels.weight * duels.chips
    errors = at_stake * np.where(is_crowded, UNFITTED_ERROR, HEADS_UP_ERROR)
    raises, last_raiser = np.array([_raising(layout.endings[ending].state) for ending in flops.endings]).T
    depths = np.digitize(duels.ratio, _DEPTH_BANDS)

    for player, opponent in ((0, 1), (1, 0)):
        own_seat = duels.seats[:, player, None]
        other_seat = duels.seats[:, opponent, None]
        of_pot = [part[:, None].astype(int) for part in (is_crowded, raises, depths)]
        raised_last = (own_seat == last_raiser[:, None]).astype(int)
        groups = np.ravel_multi_index((*of_pot, raised_last, player, _equity_bands(shapes[:, opponent])), GROUP_SHAPE)
        # The model meets the two players' accounts halfway, so half of an error in one of them goes through.
        moved = errors[:, None] * shapes[:, player] * DEALT / 2
        for seats, sign in ((own_seat, 1), (other_seat, -1)):
            cells = (seats * GROUPS + groups).ravel()
            shifts += sign * np.bincount(cells, moved.ravel(), shifts.size).reshape(shifts.shape)
    return shifts


def left_out(playout: Playout, ranges: Ranges) -> Floats:
    """For each seat, in chips a hand: an allowance for two deep stacks betting on in a pot that a shorter one can win.

    It is in full for a player who is all-in, and falls to nothing as that stack nears the deep ones, who pay for it.
    """
    layout = playout.layout
    allowances = np.zeros(layout.seats)
    chances = playout.ending_chances(ranges)
    for ending in np.flatnonzero(playout.endings.sees_flop):
        betting = layout.endings[ending].state.betting
        *shorter, second, deepest = sorted(betting.live, key=betting.behind)
        pot = float(betting.pot)
        for seat in shorter:
            can_win = float(sum(min(bet, betting.bets[seat]) for bet in betting.bets) + sum(betting.antes))
            own_play, deep_play = play_left(np.array([float(betting.behind(each)) for each in (seat, second)]) / pot)
            allowance = chances[ending] * can_win * UNFITTED_ERROR * (1 - own_play / deep_play)
            allowances[seat] += allowance
            allowances[[second, deepest]] += allowance / 2
    return allowances


def _raising(state: HandState) -> tuple[int, int]:
    """The number of raises, and the seat that made the last or else −1."""
    raisers = [action.seat for action in state.history if action.type == "raise"]
    return min(len(raisers), _MOST_RAISES), raisers[-1] if raisers else -1


def _equity_bands(opposing: Singles) -> Ints:
    """Range × hand: the band of each hand's equity against each opposing range."""
    equities = pots_won(opposing) / np.maximum(unblocked(opposing), np.float32(1e-9))
    return np.digitize(equities, _EQUITY_BANDS)
