"""The all-in page's inputs."""

from functools import partial

import streamlit as st

from core import Range, Spot
from core.analysis.all_in.decision import MODELS, models_of
from core.basics.numbers import write_amount
from core.cards.deck import HAND_NAMES
from pages.ui.kit import range_editor, widgets, workspace
from pages.ui.kit.tool import Tool, View
from pages.ui.reports import explain

from . import opponents, question, report, views
from .settings import AllInSettings

_ACTIONS = {
    "first_in": "First in",
    "shove": "Facing a shove",
    "shove_and_call": "Facing a shove and a call",
    "shove_after_raise": "Shoved on after raising",
    "open_raise": "Reshoving over a raise",
}
_VILLAINS = {"open_raise": "Raiser", "first_in": "Possible caller"}
_SETTLED = "This follows from Action so far, in the sidebar. Clear the actions to choose another."
_RESET = "Undo my changes"
_PRESETS = (_RESET, "5%", "10%", "20%", "30%", "40%", "60%", "any")


def _question(spot: Spot, settings: AllInSettings) -> None:
    """Whatever the action so far settles is shown, but cannot be changed."""
    heroes, hero = question.heroes(spot, settings)
    with widgets.row():
        menu, names = st.container(width=230), {seat: spot.names[seat] for seat in heroes}
        widgets.seat(settings, "hero", "Hero", names, hero if hero in heroes else None, width=130)
        if not question.is_entered(spot):
            with menu:
                widgets.menu(settings, "action", "Action", _ACTIONS, help=explain("Shove", "First in", "Reshove"))
        faced, parts = question.cast(spot, settings)
        if question.is_entered(spot):
            menu.selectbox("Action", [_ACTIONS[faced.action]], disabled=True, help=_SETTLED)
        if not settings.typed_odds:
            hand, hands = question.hand(spot, settings, parts[0].chosen), {name: name for name in HAND_NAMES}
            widgets.menu(settings, "hand", "Hand", hands, shown=hand, width=95, help=explain("Hand"))
        roles = {"villain": _VILLAINS.get(faced.action, "Shover"), "caller": "Caller"}
        for (name, label), part in zip(roles.items(), parts[1:], strict=False):
            if faced.action != "first_in" or settings.typed_odds:
                names = {seat: spot.names[seat] for seat in part.allowed}
                widgets.seat(settings, name, label, names, part.chosen, width=130, disabled=bool(faced.villains))
        if faced.raise_to:
            st.text_input("Raise to (bb)", write_amount(round(faced.raise_to, 2)), width=100, disabled=True)
        elif faced.action in question.RAISED:
            widgets.amount(settings, "raise_to", "Raise to (bb)", width=100)


def _clear_button(spot: Spot, *_: object) -> None:
    if spot.actions:
        why, clear = "Study another decision at this table.", lambda: setattr(workspace.edit().form, "actions", ())
        st.button("Clear the actions", "clear_actions", why, clear, icon=":material/delete:", type="tertiary")


def _ranges(spot: Spot, settings: AllInSettings) -> None:
    """The range editor for one range at a time, or the two boxes that replace all ranges."""
    asked = question.asked(spot, settings)
    now, used = asked.now, opponents.used(asked.now)

    def store(text: str | None) -> None:
        workspace.edit()
        kept = tuple(row for row in settings.ranges if row[0] != name)
        settings.ranges = kept if text is None else (*kept, (name, text))

    def preset() -> None:
        choice = st.session_state["range_preset"]
        store(None if choice == _RESET else str(Range.parse(choice)))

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
        if opponents.is_solvable(now):
            guess = "Guesses follow the OpenHoldem manual: the shorter the stack, the wider it shoves and calls."
            starts = {"equilibrium": "Equilibrium", "guesses": "Guesses"}
            widgets.switch(settings, "start_from", "Start from", starts, help=f"{explain('Equilibrium')} {guess}")
        main = next((name for name, read in used.items() if read.seat == asked.villain), next(iter(used)))
        name = settings.editing if settings.editing in used else main
        widgets.seat(
            settings, "editing", "Range to edit", {key: each.label for key, each in used.items()}, name, width=200
        )
        st.menu_button("Presets", _PRESETS, key="range_preset", on_click=preset)
    start = getattr(opponents.start(now, settings), used[name].kind)[used[name].seat]
    range_editor.edit(name, used[name].label, opponents.typed(now, settings).get(name, str(start)), store)


def _model(spot: Spot, settings: AllInSettings, *, vary: bool = False) -> None:
    if settings.typed_odds:
        return
    models, model = models_of(spot), report.chosen_model(spot, settings)
    with widgets.row():
        if vary and (seats := views.varied(question.asked(spot, settings), settings)):
            widgets.seat(
                settings, "varied", "Whose range", {n: spot.names[n] for n in sorted(seats)}, seats[0], width=150
            )
        widgets.switch(settings, "model", "Valued by", {m: MODELS[m] for m in models}, shown=model, variant=len(models))
        if model == "utility":
            label, sources = f"γ = {report.gamma(spot, settings):.2f}", {False: "From the fitter", True: "Set by hand"}
            why = f"{explain('γ')} The utility fitter’s γ for this hero’s own stack."
            widgets.switch(settings, "gamma_by_hand", label, sources, help=why)
            if settings.gamma_by_hand:
                widgets.slider(settings, "gamma", "γ", step=0.01, width=200)


TOOL = Tool(
    "all_in",
    "All-in",
    ":material/playing_cards:",
    "Should I push, call or fold?",
    "Real cards against solved ranges or your own: the verdict, its tree, and how far your read can be off.",
    AllInSettings,
    ask=report.ask,
    answer=report.answer,
    controls=_question,
    actions=_clear_button,
    hooks=lambda _, settings: {"hand": lambda hand: setattr(settings, "hand", HAND_NAMES[hand])},
    views={
        "decision": View("Decision", views.tree),
        "ranges": View("Ranges", controls=_ranges),
        "hands": View("Every hand", views.every_hand, _model),
        "sensitivity": View("Sensitivity", views.sensitivity, partial(_model, vary=True)),
    },
)
