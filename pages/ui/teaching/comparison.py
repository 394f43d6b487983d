"""A against B."""

from collections.abc import Mapping

import streamlit as st

from core.basics.errors import located
from core.spots.saved import Saved
from pages.ui import hand_grid, printing, table_picture
from pages.ui.formatting import UNDEFINED
from pages.ui.messages import plain
from pages.ui.scenes import Facts, Scene

from . import briefs


def show(a: Saved, b: Saved, *, revealed: bool = True) -> None:
    """The two tables, then the figures of both and the hands that differ."""
    sides = {"A": a, "B": b}
    scenes, facts = {}, {}
    for name, saved in sides.items():
        with located(name):
            scenes[name] = briefs.scene(saved)
            facts[name] = briefs.facts(saved) if revealed else Facts({})
    before, after = facts["A"].hands, facts["B"].hands
    if revealed:
        figures, *grid = st.columns(1 if before is None or after is None else 2, gap="medium")
        figures.html(table(facts["A"], facts["B"]))
        if before is not None and after is not None:
            with grid[0]:
                hand_grid.show_range("a_against_b", "B’s range against A’s", after, against=before)
                st.caption("B’s range. Green hands are added to A’s, and orange ones struck out are dropped.")
    _scenes(scenes)


def table(a: Facts, b: Facts) -> str:
    """HTML for the page and for the handout."""
    rows = []
    for label in {**a.figures, **b.figures}:
        before, after = a.figures.get(label), b.figures.get(label)
        change = after.since(before) if before and after else UNDEFINED
        rows.append((label, str(before or UNDEFINED), str(after or UNDEFINED), change))
    return printing.table(("", "A", "B", "Change"), rows, "figures")


def _scenes(scenes: Mapping[str, Scene]) -> None:
    for column, (name, scene) in zip(st.columns(2, gap="medium"), scenes.items(), strict=True):
        with column:
            st.markdown(f"**{name}.** {plain(scene.question)}")
            if scene.spot:
                table_picture.show(scene.spot, scene.seat_notes, table_picture.stakes(scene.spot), scene.pair)
