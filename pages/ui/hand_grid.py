"""The 13 × 13 grid of hands, to look at, to pick from or to paint."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from streamlit.components.v2 import component

from core import Range
from core.basics.arrays import Floats
from core.cards.deck import HAND_NAMES, HANDS
from pages.ui import assets, charts, stage, workspace

_HTML = """<div class="frame">
<div class="grid" role="group"></div><a href="#" class="picture">Download as PNG</a>
</div>"""


def paint(key: str, label: str, hands: Range, store: Callable[[Range], None], *, widest: int = 480) -> None:
    """A range to drag over with a mouse or a finger. Arrow keys move, Space toggles, and Shift with an arrow paints."""

    def apply(edit: dict[str, Any]) -> None:
        store(hands.with_hands({int(hand): float(bool(fill)) for hand, fill in edit["changes"].items()}))

    data = {"fills": hands.frequencies.tolist(), "colours": [_tint(charts.BLUE, 1)] * HANDS}
    _mount(key, {**data, "mode": "paint", "label": label, "widest": widest}, apply)


def show_values(
    key: str,
    label: str,
    values: Floats,
    *,
    notes: Sequence[str],
    titles: Sequence[str],
    marked: Sequence[int] = (),
    chosen: int | None = None,
    pick: Callable[[int], None] | None = None,
) -> None:
    """Blue where a value is positive and orange where it is negative, stronger with its size. NaN is left blank."""
    known = np.nan_to_num(values)
    # Each sign has its own scale and a floor, so that the edge of the range is easy to see.
    scale = np.where(known > 0, known.max(), known.min())
    strengths = np.where(known == 0, 0, 0.3 + 0.7 * np.sqrt(known / np.where(scale == 0, 1, scale)))
    colours = [
        _tint(charts.BLUE, s) if value > 0 else _tint(charts.RED, 0.6 * s)
        for value, s in zip(known, strengths, strict=True)
    ]
    data = {"fills": [1] * HANDS, "colours": colours, "notes": notes, "titles": titles, "marked": [*map(int, marked)]}

    def apply(edit: dict[str, Any]) -> None:
        if pick and edit["picked"] in range(HANDS):
            pick(edit["picked"])

    _mount(key, {**data, "mode": "pick" if pick else "view", "label": label, "chosen": chosen, "widest": 640}, apply)


def show_range(
    key: str,
    label: str,
    hands: Range,
    *,
    notes: Sequence[str] = (),
    titles: Sequence[str] = (),
    marked: Sequence[int] = (),
    against: Range | None = None,
    chosen: int | None = None,
) -> None:
    """Blue as far as each hand is played. Compared `against` a range, added hands are green and dropped ones orange."""
    change = hands.frequencies - (against or hands).frequencies
    colours = [
        _tint(charts.GREEN, 1) if by >= 0.5 else _tint(charts.ORANGE, 0.7) if by <= -0.5 else _tint(charts.BLUE, 0.8)
        for by in change
    ]
    data = {
        "fills": np.where(change <= -0.5, 1, hands.frequencies).tolist(),
        "struck": np.flatnonzero(change <= -0.5).tolist(),
        "colours": colours,
        "notes": notes,
        "titles": titles,
        "marked": [*map(int, marked)],
    }
    _mount(key, {**data, "mode": "view", "label": label, "chosen": chosen, "widest": 640})


def show_figures(key: str, label: str, figures: Sequence[str], shades: Floats) -> None:
    """A figure for each hand, which shows at any width, on a shade from 0 to 1."""
    data = {"fills": [1] * HANDS, "colours": [_tint(charts.BLUE, shade) for shade in shades], "notes": figures}
    _mount(key, {**data, "mode": "figures", "label": label, "widest": 640})


def _mount(key: str, data: dict[str, Any], apply: Callable[[dict[str, Any]], None] | None = None) -> None:
    if stage.is_shared():
        data, apply = {**data, "mode": "view" if data["mode"] == "pick" else data["mode"]}, None
    stage.put("figure", partial(_draw, key, data, apply))


def _draw(key: str, data: dict[str, Any], apply: Callable[[dict[str, Any]], None] | None) -> None:
    seen = f"{key}_seen"

    def on_edit() -> None:
        edit = st.session_state[key]["edit"]
        if apply and edit and edit["serial"] > st.session_state.get(seen, 0):
            st.session_state[seen] = edit["serial"]
            workspace.edit()
            apply(edit)

    # Registering the same definition again is free, and each Streamlit runtime needs it once.
    grid = component("hand_grid", html=_HTML, css=assets.text("hand_grid.css"), js=assets.text("hand_grid.js"))
    data = {"names": HAND_NAMES, "marked": [], "struck": [], "seen": st.session_state.get(seen, 0), **data}
    grid(key=key, data=data, on_edit_change=on_edit)


def _tint(colour: str, strength: float) -> str:
    return f"{colour}{round(185 * strength):02x}"
