"""The push/fold page's inputs."""

from contextlib import suppress
from functools import partial

import streamlit as st

from core import InputError, Spot
from core.preflop.solution import Key
from core.valuation.models import model_names
from pages.ui.kit import range_editor, widgets, workspace
from pages.ui.kit.messages import explained
from pages.ui.kit.tool import Tool, View
from pages.ui.reports import explain
from pages.ui.reports.settings import parse_range, read_range

from ..common import solving
from . import report, views
from .settings import MOST_LOCKS, PushFoldSettings


def _decision(spot: Spot, settings: PushFoldSettings) -> None:
    tree, turn, position = report.tree_of(spot), None, spot.seating.positions
    with suppress(InputError):  # the answer says why, and choosing a seat mends it
        turn = report.chosen_turn(spot, settings)
    seats = list(dict.fromkeys(each.seat for each in tree.turns))
    with widgets.row():
        tie = {"shown": turn and turn.seat, "variant": abs(hash((*position.items(), *seats)))}
        widgets.switch(settings, "seat", "To act", {n: position[n] for n in seats}, help=explain("Positions"), **tie)
        if turn and (earlier := seats[: seats.index(turn.seat)]):

            def face(all_in: list[int]) -> tuple[int, ...]:
                settings.seat = turn.seat
                return tuple(sorted(all_in, key=lambda seat: seat not in turn.facing)[-2:])

            variant = abs(hash((turn.seat, *position.items(), *tree.forced)))
            faced = widgets.bind_buttons(settings, "facing", shown=list(turn.facing), store=face, variant=variant)
            st.pills("Already all-in", earlier, format_func=position.__getitem__, selection_mode="multi", **faced)
    if model_names(spot) == ("chips",):
        widgets.rake(settings, "chips")


def _next_buttons(spot: Spot, settings: PushFoldSettings) -> None:
    def go_to(turn: Key) -> None:
        workspace.edit()
        settings.seat, settings.facing = turn

    turn = report.chosen_turn(spot, settings)
    for enters, does in ((False, "fold"), (True, solving.VERBS[len(turn.facing)])):
        following = report.tree_of(spot).after(turn, enters=enters)
        st.button(
            f"{spot.seating.positions[turn.seat]} {does}s",
            icon=":material/arrow_forward:",
            width="stretch",
            disabled=following is None,
            help="Go on to the next decision." if following else "That ends the betting.",
            on_click=go_to,
            args=(following,),
        )


def _unlock_button(_: Spot, settings: PushFoldSettings, *__: object) -> None:
    def unlock() -> None:
        workspace.edit()
        settings.locks = settings.draft = ()

    if settings.locks:
        st.button("Unlock all", icon=":material/lock_open:", type="tertiary", on_click=unlock)


def _lock(spot: Spot, settings: PushFoldSettings) -> None:
    """Edits are a draft until they are locked, so that painting does not wait for the solver."""
    chosen = report.study(spot, settings)
    name, label = report.name_of(chosen.turn), solving.decision(spot, chosen.turn)
    locks = {row[0]: row[1] for row in settings.locks}
    text = {**locks, **{row[0]: row[1] for row in settings.draft}}.get(name, str(chosen.solve().strategy[chosen.turn]))

    def store(lock: bool) -> None:
        workspace.edit()
        drafted = {row[0]: row[1] for row in settings.draft}.get(name, text)
        with suppress(InputError):  # the text was changed by the same click; the page says what is wrong with it
            added = ((name, str(parse_range(drafted))),) if lock else ()
            settings.locks, settings.draft = (*(row for row in settings.locks if row[0] != name), *added), ()

    st.markdown(f"Paint the range with which **{label}**, then lock it.")
    range_editor.edit("lock", label, text, lambda edited: setattr(settings, "draft", ((name, edited),)))
    readable, full = False, name not in locks and len(locks) >= MOST_LOCKS
    with explained():
        readable = read_range(text, label) is not None
    with widgets.row():
        why = f"At most {MOST_LOCKS} ranges can be locked." if full else explain("Lock")
        lock, unlock, barred = partial(store, True), partial(store, False), full or not readable
        st.button("Lock this range", icon=":material/lock:", type="primary", disabled=barred, help=why, on_click=lock)
        st.button("Unlock", icon=":material/lock_open:", disabled=name not in locks, on_click=unlock)
        replies = {False: "Solve again", True: "Best response"}
        widgets.switch(
            settings, "best_response", "Everyone else", replies, help=explain("Equilibrium", "Best response")
        )


def _chart(_: Spot, settings: PushFoldSettings) -> None:
    stacks = {"everyone": "Everyone’s", "own": "Only this seat’s"}
    widgets.switch(settings, "chart_stacks", "The stack that changes", stacks)


TOOL = Tool(
    "push_fold",
    "Push/fold",
    ":material/grid_on:",
    "What should every seat shove and call with?",
    "The equilibrium for the whole table in chips, ICM and with bounties, with ranges to lock and charts to print.",
    PushFoldSettings,
    example="Short stacks with bounties",
    ask=report.ask,
    answer=report.answer,
    controls=_decision,
    actions=_unlock_button,
    hooks=lambda spot, settings: {"next": partial(_next_buttons, spot, settings)},
    views={
        "range": View("Range", views.solved_range),
        "compare": View("Chips against money", views.by_model),
        "lock": View("Lock a range", views.adaptation, _lock),
        "chart": View("Stack chart", views.largest_stacks, _chart),
    },
)
