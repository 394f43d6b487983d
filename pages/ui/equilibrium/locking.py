"""Edit a range, lock it, and see how everyone adapts."""

from contextlib import suppress

import numpy as np
import streamlit as st

from core import InputError
from core.basics.errors import located
from pages.ui import charts, range_editor, results, solving, stage, widgets, workspace
from pages.ui.downloads import Column, show_table
from pages.ui.formatting import percent
from pages.ui.glossary import explain
from pages.ui.messages import explained
from pages.ui.range_editor import RangeSlot
from pages.ui.settings import MOST_LOCKS, PushFoldSettings

from .study import Study, name_of

_MOST_CHANGES = 12
_STAGES = {"Equilibrium": charts.GREY, "With the lock": charts.BLUE}


def show(study: Study, settings: PushFoldSettings) -> None:
    """Edits are a draft until they are locked, so that painting does not wait for the solver."""
    name, label = name_of(study.turn), solving.decision(study.spot, study.turn)
    locks = {row[0]: row[1] for row in settings.locks}
    text = {**locks, **{row[0]: row[1] for row in settings.draft}}.get(name, str(study.solve().strategy[study.turn]))

    def store(lock: bool) -> None:
        workspace.edit()
        drafted = {row[0]: row[1] for row in settings.draft}.get(name, text)
        kept = tuple(row for row in settings.locks if row[0] != name)
        with suppress(InputError):  # the text was changed by the same click; the page says what is wrong with it
            added = ((name, str(results.parse_range(drafted))),) if lock else ()
            settings.locks, settings.draft = kept + added, ()

    with stage.slot("inputs"), stage.aside():
        st.markdown(f"Paint the range with which **{label}**, then lock it.")
        range_editor.edit(RangeSlot("lock", text, lambda edited: setattr(settings, "draft", ((name, edited),))), label)
        readable = False
        with explained(), located(label):
            readable = results.parse_range(text) is not None
        with st.container(horizontal=True, vertical_alignment="bottom"):
            full = name not in locks and len(locks) >= MOST_LOCKS
            st.button(
                "Lock this range",
                icon=":material/lock:",
                type="primary",
                disabled=full or not readable,
                help=f"At most {MOST_LOCKS} ranges can be locked." if full else explain("Lock"),
                on_click=store,
                args=(True,),
            )
            st.button("Unlock", icon=":material/lock_open:", disabled=name not in locks, on_click=store, args=(False,))
            replies = {False: "Solve again", True: "Best response"}
            widgets.switch(
                settings, "best_response", "Everyone else", replies, help=explain("Equilibrium", "Best response")
            )
    if study.locks:
        _adaptation(study)


def _adaptation(study: Study) -> None:
    spot, before, after = study.spot, study.solve(locked=False), study.solve()
    st.subheader("How everyone adapts", anchor=False)
    turns = list(dict.fromkeys([*dict(study.locks), *after.most_changed(before, _MOST_CHANGES)]))
    labels = [solving.decision(spot, turn) + " (locked)" * (turn in dict(study.locks)) for turn in turns]
    widths = [[solution.strategy[turn].share for turn in turns] for solution in (before, after)]
    data = charts.joined(
        *(
            charts.rows(series=stage, name=labels, share=shares, text=[percent(share) for share in shares])
            for stage, shares in zip(_STAGES, widths, strict=True)
        )
    )
    bars = charts.layer(
        data,
        "bar",
        x=charts.quantity("share", "Hands played", ".0%"),
        y=charts.category("name", labels, labelLimit=190),
        yOffset={"field": "series", "sort": list(_STAGES)},
        color=charts.colours(_STAGES),
        tooltip=charts.tips(name="Decision", series="When", text="Hands"),
    )
    charts.show([bars], 110 + 34 * len(turns), "The ranges that change most, before and after the lock")
    order, unit = list(after.tree.order), study.unit
    columns = {
        "Seat": Column([spot.seating.positions[seat] for seat in order]),
        "Player": Column([spot.names[seat] for seat in order]),
        unit.heading("Equilibrium"): Column(before.values[order], unit.decimals),
        unit.heading("With the lock"): Column(after.values[order], unit.decimals),
        unit.heading("Change"): Column(np.subtract(after.values, before.values)[order], unit.decimals, signed=True),
    }
    show_table(columns, "values-with-locks")
