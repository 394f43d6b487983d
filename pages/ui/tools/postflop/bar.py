"""The action bar: the play before the flop, each street's cards, and each decision with its options."""

from collections.abc import Mapping

from core.analysis.flop_lines import Stop
from core.basics.arrays import Floats
from core.hands.actions import FLOP, STREETS, Action
from pages.ui.reports import cards
from pages.ui.reports.action_bars import ActionBar, Choice, Deal, Turn, When, when_of

from ..common import decisions, preflop_bar
from . import phrases
from .hand import Hand

# A click sends one of these words, then a bar, and then what it needs.
TO_PREFLOP = "preflop"
TO_LINE = "line"
TO_CARDS = "cards"


def action_bar(hand: Hand, shares: Mapping[tuple[Action, ...], Floats] | None = None) -> ActionBar:
    """The whole bar. `shares` has how often each option is taken, by the actions before its decision."""
    stops = [*hand.stops, *_to_come(hand)]
    now = len(hand.stops) - 1
    tiles: list[Turn | Deal] = [_preflop(hand)]
    for number, stop in enumerate(stops):
        if number == 0 or stops[number - 1].state.street < stop.state.street:
            tiles.append(_deal(hand, stop, "to come" if number > now else "past"))
        taken = hand.stops[number + 1].state.history[-1] if number < now else None
        tiles.append(_turn(hand, stop, when_of(number, now), taken, (shares or {}).get(stop.state.history)))
    return ActionBar(tiles)


def _to_come(hand: Hand) -> list[Stop]:
    """The rest of the real hand, if this is its line. Otherwise the other player's turn after a first check."""
    real = hand.lines.real()
    if hand.stop in real[:-1]:
        return real[len(hand.stops) :]
    is_first_to_act = len(hand.state.waiting) == 2 and hand.stop.is_heads_up and not hand.state.may_fold
    after_a_check = hand.lines.after(hand.stop, Action(hand.state.waiting[0], "call")) if is_first_to_act else None
    return [after_a_check] if after_a_check else []


def _link(stop: Stop | None) -> str:
    return f"{TO_LINE}|{' '.join(stop.moves)}" if stop else ""


def _preflop(hand: Hand) -> Turn:
    link = f"{TO_PREFLOP}|"
    tip = "Open this line on Preflop"
    menu = hand.preflop.menu
    entries = menu.non_folds(hand.before.history)
    choices = [
        Choice(said, decisions.colours(state, (action,))[0], link + preflop_bar.link(menu, state), tip=tip)
        for said, (state, action) in zip(phrases.before_the_flop(hand), entries, strict=True)
    ]
    return Turn("Preflop", tip, "past", choices[-1].leads_to, choices)


def _deal(hand: Hand, stop: Stop, when: When) -> Deal:
    street = stop.state.street
    board = cards.names(hand.board_on(street))
    earlier = [] if street == FLOP else board[:-1]
    return Deal(
        street=STREETS[street].capitalize(),
        pot=f"pot {phrases.amount(hand, float(stop.state.betting.pot))}",
        cards=board[len(earlier) :],
        out=[*earlier, *cards.names(hand.hero_cards)],
        when=when,
        leads_to=_link(stop),
        chooses=f"{TO_CARDS}|{street}|",
    )


def _turn(hand: Hand, stop: Stop, when: When, taken: Action | None, shares: Floats | None) -> Turn:
    seat = stop.state.waiting[0]
    colours = decisions.colours(stop.state, stop.options)
    is_whole_hand = len(hand.lines.played) > len(hand.before.history)
    choices = []
    for number, (option, verb) in enumerate(zip(stop.options, phrases.verbs(hand, stop), strict=True)):
        if when == "to come" and stop.played not in (option, None):
            continue
        label = verb.label + (" (played)" if option == stop.played and is_whole_hand and when == "now" else "")
        following = hand.lines.after(stop, option)
        share = None if shares is None else float(shares[number])
        tip = phrases.other_size(hand, stop.state, option) if following else ""
        choices.append(Choice(label, colours[number], _link(following), share, option == taken, tip))
    behind = phrases.amount(hand, float(stop.state.betting.behind(seat)))
    return Turn(f"{hand.spot.seating.positions[seat]} · {behind}", hand.spot.names[seat], when, _link(stop), choices)
