"""What each opponent plays: a range each, or one typed equity."""

from functools import partial

import streamlit as st

from core import Range
from core.all_in.chances import Reads
from core.all_in.guesses import guessed_range
from core.all_in.situation import Situation
from core.errors import located

from .. import range_editor, results, widgets, workspace
from ..glossary import explain
from ..range_editor import RangeSlot
from ..settings import AllInSettings
from .question import Question

_OVERCALL = "overcall"
_DEFAULTS = {"raise": "25%", _OVERCALL: "JJ+, AKs, AKo"}
_PRESETS = ("5%", "10%", "20%", "30%", "40%", "60%", "any")
_GUESS = "Guess from the stack"


def slots(now: Situation, settings: AllInSettings) -> dict[str, tuple[str, RangeSlot]]:
    """Each range that this decision uses, with its label. Until it is edited, a range is a guess."""
    names, typed = now.spot.names, {row[0]: row[1] for row in settings.ranges}
    labels = {f"shove_{seat}": f"{names[seat]} shoves" for seat in now.shovers[:1]}
    labels |= {f"call_{seat}": f"{names[seat]} calls" for seat in now.shovers[1:]}
    if now.opener is not None:
        labels[f"raise_{now.opener}"] = f"{names[now.opener]} raises"
    if len(now.shovers) < 2:
        labels |= {f"call_{seat}": f"{names[seat]} calls" for seat in now.to_act if now.betting.behind(seat)}
        if len(now.shovers) + len(now.to_act) > 1:
            labels[_OVERCALL] = "A second caller also needs"
    return {
        name: (label, RangeSlot(name, typed.get(name, _guess(now, name)), partial(_store, name)))
        for name, label in labels.items()
    }


def reads(now: Situation, settings: AllInSettings) -> Reads:
    """The ranges, read."""
    parsed = {}
    for name, (label, slot) in slots(now, settings).items():
        with located(label):
            parsed[name] = results.parse_range(slot.text)
    anything, seats = Range.top(1), range(now.spot.seats)
    acted = {seat: name for name in parsed for seat in (*now.shovers, now.opener) if name.endswith(f"_{seat}")}
    if now.opener is not None:
        acted[now.opener] = f"raise_{now.opener}"
    return Reads(
        holds=tuple(parsed[acted[seat]] if seat in acted else anything for seat in seats),
        calls=tuple(parsed.get(f"call_{seat}", anything) for seat in seats),
        overcalls=parsed.get(_OVERCALL, anything),
    )


def edit(asked: Question, settings: AllInSettings) -> None:
    """The range editor for one range at a time, or the two boxes that replace all ranges."""
    available = slots(asked.now, settings)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.switch(settings, "typed_odds", "Opponents have", {False: "Ranges", True: "A typed equity"})
        if settings.typed_odds:
            widgets.amount(settings, "equity", "Hero’s equity (%)", width=150, help=explain("Equity"))
            if asked.now.is_push:
                widgets.amount(settings, "call_chance", "Chance of a call (%)", width=150)
            return
        if not available:
            st.markdown("Everyone left is all-in from a blind or an ante, with any two cards.")
            return
        main = next((name for name in available if name.endswith(f"_{asked.villain}")), next(iter(available)))
        name = settings.editing if settings.editing in available else main
        labels = {key: label for key, (label, _) in available.items()}
        tie = widgets.bind(settings, "editing", shown=name, variant=abs(hash(tuple(labels.items()))))
        st.selectbox("Range to edit", list(labels), format_func=labels.__getitem__, width=240, **tie)
        guess = "Guesses follow the OpenHoldem manual: the shorter the stack, the wider it shoves and calls."
        st.menu_button("Presets", (_GUESS, *_PRESETS), key="range_preset", help=guess, on_click=_preset, args=(name,))
    range_editor.edit(available[name][1], labels[name])


def _guess(now: Situation, name: str) -> str:
    role, _, seat = name.partition("_")
    if role in _DEFAULTS:
        return str(results.parse_range(_DEFAULTS[role]))
    return str(guessed_range(now.spot, int(seat), shoving=role == "shove"))


def _store(name: str, text: str | None) -> None:
    settings = workspace.edit().settings(AllInSettings)
    kept = tuple(row for row in settings.ranges if row[0] != name)
    settings.ranges = kept if text is None else (*kept, (name, text))


def _preset(name: str) -> None:
    choice = st.session_state["range_preset"]
    _store(name, None if choice == _GUESS else str(Range.parse(choice)))
