"""The answer at the top of the page, and the table with everyone's width."""

import streamlit as st

from core.preflop.solution import Solution
from pages.ui import solving, table_picture, workspace
from pages.ui.formatting import counted, number, percent
from pages.ui.glossary import explain
from pages.ui.messages import bold, lead, plain, warn
from pages.ui.settings import PushFoldSettings

from .study import Study


def show(study: Study, settings: PushFoldSettings) -> None:
    """The width of the chosen range, and how far the solution can be trusted."""
    words, picture = st.columns([4, 5], gap="medium", vertical_alignment="center")
    spot, turn = study.spot, study.turn
    with words:
        solution = study.solve()
        locked = turn in dict(study.locks)
        should = "is locked to" if locked else "should"
        situation = solving.situation(spot, turn, by_name=True)
        lead(
            f"{plain(situation[0].upper() + situation[1:])}, {bold(spot.names[turn.seat])} {should} {study.verb} "
            f"**{percent(solution.strategy[turn].share)}** of hands. {_meaning(study)}"
        )
        with st.grid(2, min_column_width=120, wrap=False):
            st.metric("This comes up in", percent(solution.reached[turn]) + " of deals")
            gap = number(solution.gap / solution.big_blind_value, 4)
            st.metric("Gap, in the model", f"{gap} bb", help=explain("Gap"))
        if settings.locks:
            with st.container(horizontal=True, vertical_alignment="center"):
                idle = len(settings.locks) - len(study.locks)
                st.caption(
                    f"{counted(len(study.locks), 'range')} locked."
                    + f" {counted(idle, 'other lock')} cannot apply at this table." * (idle > 0),
                    width="content",
                )
                st.button(
                    "Unlock all", icon=":material/lock_open:", type="tertiary", on_click=_unlock, args=(settings,)
                )
    with picture:
        centre = solving.MODEL_NAMES[study.model]
        table_picture.show(spot, _seat_notes(study, solution), centre, (turn.seat, *turn.facing))
    warn(solution.warnings)


def _meaning(study: Study) -> str:
    if not study.locks:
        return "With these ranges, no seat gains by changing."
    return "The others make their best reply to the lock." if study.best_response else "The rest is solved around it."


def _seat_notes(study: Study, solution: Solution) -> list[str]:
    """With nobody all-in, every seat's shove; or else the hand so far, and the calls still to come."""
    order, (seat, facing) = solution.tree.order, study.turn
    notes = [""] * study.spot.seats
    for at, other in enumerate(order):
        turn = (other, tuple(entered for entered in facing if order.index(entered) < at))
        if other in solution.tree.forced:
            notes[other] = "all-in"
        elif facing and at < order.index(seat) and other not in facing:
            notes[other] = table_picture.FOLDED
        elif turn in solution.strategy:
            does = "all-in" if other in facing else "calls" if facing else "shoves"
            notes[other] = f"{does} {percent(solution.strategy[turn].share, 0)}"
    return notes


def _unlock(settings: PushFoldSettings) -> None:
    workspace.edit()
    settings.locks = settings.draft = ()
