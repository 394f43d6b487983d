"""The game that is solved for each street of a question."""

from collections.abc import Mapping
from dataclasses import replace

from ...basics.errors import InputError
from ...cards.board import read_board
from ...cards.ranges import Range
from ...hands.actions import FLOP, RIVER, STREETS, TURN
from ...hands.state import HandState
from ...postflop.boards import is_possible
from ...postflop.game import Game, Lock
from ...postflop.menu import as_option
from ...postflop.sketches import with_few_rivers
from ...preflop.game import Game as PreflopGame
from ...preflop.sizes import Sizes as PreflopSizes
from ...spots.spot import Spot
from ...valuation.models import under_model
from ...valuation.stakes import check_rake
from .carried_ranges import with_guest
from .question import PostflopQuestion, Read, in_order

TARGETS = {FLOP: 0.01, TURN: 0.005, RIVER: 0.002}


def preflop_game(question: PostflopQuestion) -> PreflopGame:
    """The game before the flop, with the spot's own actions among its options."""
    played_for = _played_for(question)
    game = question.preflop or PreflopGame.of(played_for, PreflopSizes(), question.rake)
    menu = game.menu.with_line(question.opening.flop.history)
    return replace(game, spot=played_for, menu=menu, utility=question.utility)


def street_game(
    question: PostflopQuestion, start: HandState, ranges: Mapping[int, Range], memory: float
) -> tuple[Game, list[Read]]:
    """The game from the start of a street, and the question's reads that it has as locks."""
    board = question.cards[: start.street + 2]
    hero = question.spot.hero
    hero_cards = question.spot.hero_cards
    # Hands that the board blocks are dropped, so that ranges which differ only in those share one solve.
    held = {seat: Range(hands.weights * is_possible(board)) for seat, hands in ranges.items()}
    if hero_cards and hero is not None and hero in held:
        held[hero] = with_guest(held[hero], hero_cards)
    first, second = (held[seat] for seat in start.order_after_the_flop if seat in start.betting.live)
    game = Game(
        spot=_played_for(question),
        start=start,
        board=board,
        ranges=(first, second),
        menu=question.menu(start),
        utility=question.utility,
        rake=question.rake,
        target=question.target or TARGETS[start.street],
        memory=memory,
    )
    check_rake(game.spot, game.rake)
    locks = []
    used = []
    for read in question.reads:
        if lock := _lock_for(question, game, read):
            locks.append(lock)
            used.append(read)
    game = replace(game, locks=tuple(locks))
    return with_few_rivers(game) if question.samples_rivers else game, used


def _played_for(question: PostflopQuestion) -> Spot:
    return under_model(question.spot.before_the_deal(), "chips" if question.utility else question.model)


def _lock_for(question: PostflopQuestion, game: Game, read: Read) -> Lock | None:
    """The read as a lock. None unless it is about a decision of this street, after this line and on these cards."""
    found = _place_of(question, game, read)
    if found is None:
        return None
    path, option, options = found
    places = [_place_of(question, game, other) for other in question.reads]
    if len({place[1] for place in places if place and place[0] == path}) == options:
        street = STREETS[game.start.street]
        raise InputError(f"Every option of a decision on the {street} is locked. One must take the other hands.")
    return Lock(path, option, read.hands)


def _place_of(question: PostflopQuestion, game: Game, read: Read) -> tuple[tuple[int, ...], int, int] | None:
    """The path to a read's decision, its option, and how many options there are."""
    cards = in_order(read_board(read.board)) if read.board else ()
    earlier = game.start.history[len(question.opening.start.history) :]
    if game.board[: len(cards)] != cards or read.after[: len(earlier)] != earlier:
        return None
    state = game.start
    path = []
    for action in (*read.after[len(earlier) :], read.option):
        options = () if state.is_over else game.menu.options(state)
        if as_option(state, action) not in options:
            return None
        path.append(options.index(as_option(state, action)))
        state = state.after(options[path[-1]], any_size=True)
    return tuple(path[:-1]), path[-1], len(options)
