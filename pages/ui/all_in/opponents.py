"""What each opponent plays: a range each, or one typed equity."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from core import Range
from core.analysis.all_in.chances import Reads
from core.analysis.all_in.guesses import equilibrium_reads, guessed_reads
from core.analysis.all_in.situation import Situation
from core.basics.errors import located
from core.preflop.tree import can_solve
from pages.ui import range_editor, results, solving, widgets, workspace
from pages.ui.glossary import explain
from pages.ui.range_editor import RangeSlot
from pages.ui.settings import AllInSettings

from .question import Question

_PRESETS = ("5%", "10%", "20%", "30%", "40%", "60%", "any")
_RESET = "Undo my changes"
_STARTS = {"equilibrium": "Equilibrium", "guesses": "Guesses"}


@dataclass(frozen=True)
class _Read:
    """A range that this decision uses, and its place in `Reads`."""

    label: str
    kind: str
    seat: int


def reads(now: Situation, settings: AllInSettings) -> Reads:
    """The starting ranges, with whatever was typed in their place."""
    start = _start(now, settings)
    ranges = {"holds": list(start.holds), "calls": list(start.calls), "overcalls": list(start.overcalls)}
    for name, text in _typed(now, settings).items():
        read = _used(now)[name]
        with located(read.label):
            ranges[read.kind][read.seat] = results.parse_range(text)
    return Reads(**{kind: tuple(by_seat) for kind, by_seat in ranges.items()})


def described(now: Situation, settings: AllInSettings) -> str:
    """Where the ranges come from."""
    if _typed(now, settings):
        return "these ranges"
    return "the equilibrium ranges" if _is_solved(now, settings) else "ranges guessed from the stacks"


def edit(asked: Question, settings: AllInSettings) -> None:
    """The range editor for one range at a time, or the two boxes that replace all ranges."""
    now, used = asked.now, _used(asked.now)
    with widgets.row():
        widgets.switch(settings, "typed_odds", "Opponents have", {False: "Ranges", True: "A typed equity"})
        if settings.typed_odds:
            widgets.amount(settings, "equity", "Hero’s equity (%)", width=150, help=explain("Equity"))
            if now.is_push:
                widgets.amount(settings, "call_chance", "Chance of a call (%)", width=150)
            return
        if not used:
            st.markdown("Everyone left is all-in from a blind or an ante, with any two cards.")
            return
        if _can_solve(now):
            guess = "Guesses follow the OpenHoldem manual: the shorter the stack, the wider it shoves and calls."
            widgets.switch(settings, "start_from", "Start from", _STARTS, help=f"{explain('Equilibrium')} {guess}")
        main = next((name for name, read in used.items() if read.seat == asked.villain), next(iter(used)))
        name = settings.editing if settings.editing in used else main
        labels = {key: read.label for key, read in used.items()}
        tie = widgets.bind(settings, "editing", shown=name, variant=abs(hash(tuple(labels.items()))))
        st.selectbox("Range to edit", list(labels), format_func=labels.__getitem__, width=200, **tie)
        st.menu_button("Presets", (_RESET, *_PRESETS), key="range_preset", on_click=_preset, args=(name,))
    start = getattr(_start(now, settings), used[name].kind)[used[name].seat]
    range_editor.edit(RangeSlot(name, _typed(now, settings).get(name, str(start)), partial(_store, name)), labels[name])


def _used(now: Situation) -> dict[str, _Read]:
    roles = [("shove", "holds", now.shovers[:1]), ("call", "holds", now.shovers[1:])]
    if now.opener is not None:
        roles.append(("raise", "holds", (now.opener,)))
    if len(now.shovers) < 2:
        choosing = tuple(seat for seat in now.to_act if now.betting.behind(seat))
        roles += [("call", "calls", choosing), ("overcall", "overcalls", choosing[not now.shovers :])]
    return {
        f"{role}_{seat}": _Read(f"{now.spot.names[seat]} {role}s", kind, seat)
        for role, kind, seats in roles
        for seat in seats
    }


def _typed(now: Situation, settings: AllInSettings) -> dict[str, str]:
    return {row[0]: row[1] for row in settings.ranges if row[0] in _used(now)}


def _can_solve(now: Situation) -> bool:
    return now.is_push_or_fold and can_solve(now.spot)


def _is_solved(now: Situation, settings: AllInSettings) -> bool:
    return settings.start_from == "equilibrium" and _can_solve(now)


def _start(now: Situation, settings: AllInSettings) -> Reads:
    return equilibrium_reads(now, solving.solve(now.spot)) if _is_solved(now, settings) else guessed_reads(now)


def _store(name: str, text: str | None) -> None:
    settings = workspace.edit().settings(AllInSettings)
    kept = tuple(row for row in settings.ranges if row[0] != name)
    settings.ranges = kept if text is None else (*kept, (name, text))


def _preset(name: str) -> None:
    choice = st.session_state["range_preset"]
    _store(name, None if choice == _RESET else str(Range.parse(choice)))
