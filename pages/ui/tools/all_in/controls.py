"""The all-in page's inputs."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from core import InputError, Spot
from core.analysis.all_in.faced import deciders
from core.analysis.all_in.typed_odds import opponents
from core.analysis.all_in.verdict import models_of
from core.cards.deck import HAND_NAMES
from core.valuation.models import title_of
from pages.ui.kit import widgets, workspace
from pages.ui.kit.tool import HANDS_MENU, Hooks, Tool, View
from pages.ui.reports import explain

from ..common import decisions, game_controls, games, words
from . import question, report, views
from .settings import AllInSettings
from .upgrade import upgrade

_HERO = "Anyone still to act before the hero has folded. To enter what else happened, click through the turns below."


def _question(spot: Spot, settings: AllInSettings) -> None:
    game_controls.rake(spot, settings)
    able, hero = deciders(spot), question.hero_of(spot, settings)
    hero = next(iter(able), None) if hero is None else hero
    with widgets.row():
        widgets.seat(settings, "hero", "Hero", {seat: spot.names[seat] for seat in able}, hero, width=150, help=_HERO)
        if not settings.typed_odds:
            hand, hands = HAND_NAMES[games.hand_of(spot, settings, hero or 0)], {name: name for name in HAND_NAMES}
            widgets.menu(settings, "hand", "Hand", hands, shown=hand, width=95, help=explain("Hand"))
        widgets.switch(settings, "all_in_only", "Players may", {False: "Raise and call", True: "Only shove or fold"})


def _hooks(spot: Spot, settings: AllInSettings) -> Hooks:
    def go_to(text: str) -> None:
        with suppress(InputError):  # the table was changed by the same click
            if state := decisions.followed(text).find(games.unlocked_game(spot, settings).menu):
                workspace.current().form.use_actions(replace(spot, actions=state.history))
                settings.hero = state.actor

    return {"strip": go_to, "hand": lambda hand: setattr(settings, "hand", HAND_NAMES[hand])}


def _buttons(spot: Spot, settings: AllInSettings, *_: object) -> None:
    if spot.actions or settings.locks:
        with widgets.row():
            if spot.actions:
                why, clear = (
                    "Study another decision at this table.",
                    lambda: setattr(workspace.current().form, "actions", ()),
                )
                st.button("Clear the actions", "clear_actions", why, clear, icon=":material/delete:", type="tertiary")
            game_controls.unlock_button(spot, settings)


def _ranges(spot: Spot, settings: AllInSettings) -> None:
    """The range editor for one range at a time, or the two boxes that replace all ranges."""
    with widgets.row():
        widgets.switch(settings, "typed_odds", "Opponents have", {False: "Ranges", True: "A typed equity"})
        asked = question.asked(spot, settings)
        if settings.typed_odds:
            seats = opponents(asked.state)
            villain = settings.villain if settings.villain is not None and settings.villain in seats else seats[0]
            widgets.seat(settings, "villain", "Opponent", {n: spot.names[n] for n in sorted(seats)}, villain, width=150)
            widgets.amount(settings, "equity", "Hero’s equity (%)", width=150, help=explain("Equity"))
            if question.may_fold(asked, villain):
                widgets.amount(settings, "call_chance", "Chance of a call (%)", width=150)
            return
        if not (found := question.reads(asked)):
            st.markdown("No opponent has a choice here: everyone left is all-in from a blind or an ante.")
            return
        reads = {words.option_name(spot, asked.menu, turn, asked.menu.options(turn)[n]): (turn, n) for turn, n in found}
        usual = next((name for name, (turn, _) in reads.items() if turn.actor == settings.villain), next(iter(reads)))
        name = next((name for name in reads if name[-60:] == settings.option), usual)
        widgets.menu(
            settings,
            "option",
            "Range to edit",
            {name: name for name in reads},
            shown=name,
            store=lambda name: name[-60:],
            variant=abs(hash((*reads,))),
            width=400,
        )
    game_controls.lock(spot, settings, asked.game, *reads[name])


def _model(spot: Spot, settings: AllInSettings, *, vary: bool = False) -> None:
    if settings.typed_odds:
        return
    models, model = models_of(spot), report.chosen_model(spot, settings)
    with widgets.row():
        if vary and (seats := views.varied(spot, settings)):
            widgets.seat(
                settings, "varied", "Whose range", {n: spot.names[n] for n in sorted(seats)}, seats[0], width=150
            )
        widgets.switch(
            settings,
            "model",
            "Valued by",
            {m: title_of(spot, m) for m in models},
            shown=model,
            variant=(len(models), bool(spot.future_game)),
        )
        if model == "utility":
            label, sources = f"γ = {report.gamma(spot, settings):.2f}", {False: "From the fitter", True: "Set by hand"}
            why = f"{explain('γ')} The utility fitter’s γ for this hero’s own stack."
            widgets.switch(settings, "gamma_by_hand", label, sources, help=why)
            if settings.gamma_by_hand:
                widgets.slider(settings, "gamma", "γ", step=0.01, width=200)


def _sizes(spot: Spot, settings: AllInSettings) -> None:
    if settings.all_in_only:
        st.markdown("Players may only shove or fold. Let them raise and call, above, to choose sizes.")
        return
    st.caption("Preflop has the same sizes. A size in Action so far is always used.")
    game_controls.sizes(settings)
    asked = question.asked(spot, settings)
    game_controls.options_here(spot, settings, asked.menu, asked.state)


TOOL = Tool(
    "all_in",
    "All-in",
    ":material/playing_cards:",
    "Should I push, call or fold?",
    "One hand against solved ranges or your own: the verdict, its tree, and how far your read can be off.",
    AllInSettings,
    example="Raise or shove",
    menu=HANDS_MENU,
    ask=report.ask,
    answer=report.answer,
    interim=report.first_look,
    upgrade=upgrade,
    controls=_question,
    actions=_buttons,
    hooks=_hooks,
    takes_actions=True,
    by_model=lambda _: True,
    views={
        "decision": View("Decision", views.tree),
        "ranges": View("Ranges", controls=_ranges),
        "hands": View("Every hand", views.every_hand, _model),
        "sensitivity": View("Sensitivity", views.sensitivity, partial(_model, vary=True)),
        "sizes": View("Sizes", controls=_sizes),
    },
)
