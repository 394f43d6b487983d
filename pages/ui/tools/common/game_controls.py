"""The inputs that All-in, Preflop and Push/fold share: locks, sizes, rake and the unit."""

from contextlib import suppress
from functools import partial

import streamlit as st

from core import InputError, Range, Spot
from core.hands.state import HandState
from core.preflop.game import Game
from core.preflop.menu import Menu
from core.preflop.places import ALL_IN, Place, move_of
from core.valuation.models import model_names
from pages.ui.kit import range_editor, widgets, workspace
from pages.ui.kit.messages import explained
from pages.ui.reports import counted, explain, plain
from pages.ui.reports.settings import parse_range, read_range

from . import games, solving, words
from .games import MOST_CHOICES, MOST_LOCKS, GameSettings, SizedSettings

_LIMPS = {"nobody": "Nobody", "small_blind": "Small blind", "everyone": "Everyone"}
_SIZES = {
    "opens": ("Opens (bb)", "The amount raised to, plus one big blind for each limper."),
    "three_bets": ("Three-bets (×)", "A multiple of the raise faced, plus one for each caller."),
    "four_bets": ("Four-bets (×)", "A multiple of the three-bet faced."),
}
_TYPING = "Put spaces between several, or write “none”. An empty box chooses by the stacks."


def rake(spot: Spot, settings: GameSettings) -> None:
    """In the sidebar, for a game in chips."""
    if model_names(spot) == ("chips",):
        widgets.rake(settings, "chips")


def unit(settings: GameSettings, shown_as: str) -> None:
    """Money or big blinds."""
    shown = "bb" if shown_as == "big blinds" else "money"
    names = {"money": "Money" if model_names(workspace.current().spot) != ("chips",) else "Chips", "bb": "Big blinds"}
    widgets.switch(
        settings, "unit", "Values in", names, shown=shown, label_visibility="collapsed", variant=names["money"]
    )


def unlock_button(_: Spot, settings: GameSettings, *__: object) -> None:
    """Where there are any locks."""

    def unlock() -> None:
        settings.locks = settings.draft = ()

    if settings.locks:
        st.button("Unlock all", icon=":material/lock_open:", type="tertiary", on_click=unlock)


def lock(spot: Spot, settings: GameSettings, game: Game, state: HandState, option: int) -> None:
    """Edits are a draft until they are locked, so that painting does not wait for the solver."""
    menu, action = game.menu, game.menu.options(state)[option]
    (seats, moves), move = games.written(Place.of(menu, state)), move_of(menu, state, action)
    name, label = (seats, moves, move.replace(ALL_IN, "")), words.option_name(spot, menu, state, action)
    locks, drafts = ({(row[0], *row[2:]): row[1] for row in rows} for rows in (settings.locks, settings.draft))
    if (text := (locks | drafts).get(name)) is None:
        text = str(Range.of_hands(solving.solve(game).decision(state.history).frequencies[option].round(2)))

    def row(hands: str) -> tuple[str, ...]:
        return seats, hands, *name[1:]

    def store(locking: bool) -> None:
        drafted = next((each[1] for each in settings.draft if each == row(each[1])), text)
        with suppress(InputError):  # the text was changed by the same click; the page says what is wrong with it
            added = (row(str(parse_range(drafted))),) if locking else ()
            settings.locks, settings.draft = (*(each for each in settings.locks if each != row(each[1])), *added), ()

    st.markdown(f"Paint the range with which **{plain(label)}**, then lock it.")
    range_editor.edit("lock", label, text, lambda edited: setattr(settings, "draft", (row(edited),)))
    readable, full = False, name not in locks and len(locks) >= MOST_LOCKS
    with explained():
        readable = read_range(text, label) is not None
    with widgets.row():
        why = f"At most {MOST_LOCKS} ranges can be locked." if full else explain("Lock")
        locking, unlocking, barred = partial(store, True), partial(store, False), full or not readable
        st.button(
            "Lock this range", icon=":material/lock:", type="primary", disabled=barred, help=why, on_click=locking
        )
        st.button("Unlock", icon=":material/lock_open:", disabled=name not in locks, on_click=unlocking)
        replies = {False: "Solve again", True: "Best response"}
        widgets.switch(
            settings, "best_response", "Everyone else", replies, help=explain("Equilibrium", "Best response")
        )


def sizes(settings: SizedSettings) -> None:
    """For every decision. They are drawn whatever is wrong with them."""
    with widgets.row():
        for name, (label, meaning) in _SIZES.items():
            widgets.amount(settings, name, label, placeholder="By the stacks", help=f"{meaning} {_TYPING}", width=130)
        widgets.switch(settings, "limps", "Who may limp", _LIMPS, help=explain("Limp"))
        widgets.switch(settings, "calls", "Calls that leave chips", {True: "Allowed", False: "Not allowed"})
    if settings.choices:
        forget = partial(setattr, settings, "choices", ())
        st.button(
            f"Undo the options set at {counted(len(settings.choices), 'decision')}", type="tertiary", on_click=forget
        )


def options_here(spot: Spot, settings: SizedSettings, menu: Menu, state: HandState) -> None:
    """For one decision."""
    seats, moves = games.written(Place.of(menu, state))
    others = tuple(row for row in settings.choices if (row[0], row[2]) != (seats, moves))
    typed = next((row[1] for row in settings.choices if row not in others), "")
    now = " ".join(verb.size.removesuffix(" bb") or verb.word.removeprefix("over") for verb in words.verbs(menu, state))

    def store(text: str) -> tuple[tuple[str, ...], ...]:
        return (*others, (seats, text, moves)) if text.strip() else others

    st.text_input(
        plain(f"Options at this decision only: {words.turn_name(spot, state)}"),
        max_chars=60,
        placeholder=now,
        help="Such as “call 2 3.5 shove”, with raises in big blinds. Folding or checking is always allowed.",
        disabled=len(others) >= MOST_CHOICES,
        width=420,
        **widgets.bind(settings, "choices", shown=typed, store=store, variant=f"{seats}|{moves}"),
    )
