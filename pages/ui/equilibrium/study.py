"""The decision on show, the locks, and the solved table."""

import math
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from core import InputError, Range, Spot
from core.analysis.all_in.faced import next_to_act, shoves_faced
from core.basics.errors import located
from core.basics.numbers import read_amount, read_share
from core.hands.rake import NO_RAKE, Rake
from core.preflop.solution import Key, Solution
from core.preflop.tree import Tree, Turn
from pages.ui import results, solving, widgets, workspace
from pages.ui.formatting import Money
from pages.ui.glossary import explain
from pages.ui.settings import PushFoldSettings


@dataclass(frozen=True)
class Study:
    """`spots` has the table under each way of valuing it."""

    spot: Spot
    spots: dict[str, Spot]
    turn: Turn
    locks: tuple[tuple[Key, Range], ...]
    best_response: bool
    rake: Rake

    @property
    def model(self) -> str:
        """The one that counts everything at stake."""
        return [*self.spots][-1]

    @property
    def unit(self) -> Money:
        """How its values are written."""
        return solving.unit(self.spot, self.model)

    @property
    def verb(self) -> str:
        """Shove, call or overcall."""
        return solving.VERBS[len(self.turn.facing)]

    def solve(self, model: str = "", *, locked: bool = True) -> Solution:
        """Under `model`, or the full one."""
        spot, locks = self.spots[model or self.model], self.locks if locked else ()
        return solving.solve(spot, locks, best_response=self.best_response, rake=self.rake)


def name_of(turn: Key) -> str:
    """How settings write a decision."""
    return " ".join(map(str, (turn[0], *turn[1])))


def chosen_turn(spot: Spot, tree: Tree, settings: PushFoldSettings) -> Turn:
    """As set; or else the very decision that a played hand leads to; or else the hero's or the button's."""
    if settings.seat is not None:
        return tree.nearest(settings.seat, settings.facing)
    hero = next_to_act(spot) if spot.hero is None and spot.actions else spot.hero
    if not spot.actions and not (spot.hero_cards and hero is not None):
        return tree.nearest(spot.seating.button if hero is None else hero, ())
    try:
        if hero is None:
            raise InputError("The actions leave nobody to decide.")
        if (turn := Turn(hero, shoves_faced(spot, hero))) not in tree.index:
            raise InputError("This hand’s decision is not solved here, since at most three may be all-in.")
    except InputError as problem:
        raise InputError(f"{problem} Choose a seat to see the table’s push/fold ranges.") from None
    return turn


def go_to(settings: PushFoldSettings, turn: Key) -> None:
    """Show another decision."""
    workspace.edit()
    settings.seat, settings.facing = turn


def choose(spot: Spot, settings: PushFoldSettings) -> Study:
    """Draw the controls."""
    tree = results.tree(spot)
    turn, position = None, spot.seating.positions
    with suppress(InputError):  # raised again below, once there are seats to choose from
        turn = chosen_turn(spot, tree, settings)
    with widgets.row():
        seats = list(dict.fromkeys(each.seat for each in tree.turns))
        st.segmented_control(
            "To act",
            seats,
            format_func=position.__getitem__,
            required=turn is not None,
            help=explain("Positions"),
            **widgets.bind(settings, "seat", shown=turn and turn.seat, variant=abs(hash((*position.items(), *seats)))),
        )
        if turn and (earlier := seats[: seats.index(turn.seat)]):
            variant = abs(hash((turn.seat, *position.items(), *tree.forced)))

            def face(all_in: list[int]) -> tuple[int, ...]:
                settings.seat = turn.seat
                return tuple(sorted(all_in, key=lambda seat: seat not in turn.facing)[-2:])

            tie = widgets.bind(settings, "facing", shown=list(turn.facing), store=face, variant=variant)
            st.pills("Already all-in", earlier, format_func=position.__getitem__, selection_mode="multi", **tie)
    if len(solving.by_model(spot)) == 1 and widgets.on_show():
        with st.sidebar, st.expander("Rake", icon=":material/percent:"), widgets.side_by_side(2):
            widgets.amount(settings, "rake", "Rake (%)", placeholder="0", help=explain("Rake"))
            widgets.amount(settings, "rake_cap", "Cap (chips)", placeholder="None")
    return chosen(spot, settings)


def chosen(spot: Spot, settings: PushFoldSettings) -> Study:
    """What the settings ask for. Rake applies only in chips."""
    tree, spots = results.tree(spot), solving.by_model(spot)
    rake = _rake(settings) if len(spots) == 1 else NO_RAKE
    return Study(
        spot, spots, chosen_turn(spot, tree, settings), _locks(spot, tree, settings), settings.best_response, rake
    )


def _rake(settings: PushFoldSettings) -> Rake:
    return Rake(read_share(settings.rake, "The rake"), read_amount(settings.rake_cap, "The rake cap", blank=math.inf))


def _locks(spot: Spot, tree: Tree, settings: PushFoldSettings) -> tuple[tuple[Key, Range], ...]:
    """A lock on a decision that this table does not have, after the button moves say, lies idle."""
    texts, locks = {row[0]: row[1] for row in settings.locks}, []
    for turn in tree.turns:
        if name_of(turn) in texts:
            with located(f"The lock on “{solving.decision(spot, turn)}”"):
                locks.append((turn, results.parse_range(texts[name_of(turn)])))
    return tuple(locks)
