"""Lines that are solved again when they are looked at."""

from examples import level, make_spot

from core import icm_equity, solve_preflop
from core.preflop.menu import play

PRIZES = [1] * 7
SATELLITE = make_spot([34, 30, 38, 26, 33, 41, 29, 24, 36], PRIZES, blinds=level(0.5, 1, 0.125))


def value_if_won_by(winner, state, seat):
    """A seat's ICM value if the pot, as it stands, went to the winner."""
    stacks = [float(state.betting.behind(each)) for each in range(SATELLITE.seats)]
    stacks[winner] += float(state.betting.pot)
    return icm_equity(stacks, PRIZES)[seat]


def chance_that_all_fold(solution, state):
    chance = 1
    while not state.is_over:
        reply = solution.decision(state.history)
        chance *= reply.shares[0]
        state = play(state, reply.options[0])
    return chance


def test_the_reply_to_a_rare_three_bet_cannot_be_bluffed_with_any_two_cards():
    solution = solve_preflop(SATELLITE, sizes={"limps": "nobody", "calls": False})
    opening = solution.decision()
    facing = play(opening.state, opening.options[1])
    while not facing.is_over:
        decision = solution.decision(facing.history)
        seat = decision.seat
        fold, three_bet, _ = decision.options
        raised = play(facing, three_bet)
        assert decision.reach * decision.shares[1] < 0.01

        # The bluff gives up whenever anyone plays on.
        wins = chance_that_all_fold(solution, raised)
        bluffing = wins * value_if_won_by(seat, raised, seat) + (1 - wins) * value_if_won_by(opening.seat, raised, seat)
        assert bluffing < value_if_won_by(opening.seat, facing, seat)
        facing = play(facing, fold)
