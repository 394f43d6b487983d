"""All 169 hands, coloured by their gain over folding."""

import numpy as np
import pandas as pd
import streamlit as st

from core.cards.deck import HAND_NAMES
from pages.ui import hand_grid, widgets
from pages.ui.downloads import Column, csv_button, shares, show_table
from pages.ui.formatting import brief, percent
from pages.ui.glossary import explain
from pages.ui.messages import inform
from pages.ui.settings import AllInSettings
from pages.ui.solving import MODEL_NAMES

from .verdict import Answer

NEEDS_RANGES = "A typed equity is the same for every hand. On the Ranges tab, give the opponents ranges instead."


def choose_model(answer: Answer, settings: AllInSettings) -> str:
    """The model to show, and for the utility its γ."""
    models = {model: MODEL_NAMES[model] for model in answer.game.models}
    model = settings.model if settings.model in models else answer.game.full_model
    with widgets.row():
        tie = widgets.bind(settings, "model", shown=model, variant=len(models) * 10 + ("icm" in models))
        st.segmented_control("Valued by", list(models), format_func=models.__getitem__, required=True, **tie)
        if model == "utility":
            sources = {False: "From the fitter", True: "Set by hand"}
            fitted = "The utility fitter’s γ for this hero’s own stack."
            widgets.switch(
                settings, "gamma_by_hand", f"γ = {answer.gamma:.2f}", sources, help=f"{explain('γ')} {fitted}"
            )
            if settings.gamma_by_hand:
                st.slider("γ", -0.5, 0.99, step=0.01, width=200, **widgets.bind(settings, "gamma"))
    return model


def show(answer: Answer, settings: AllInSettings) -> None:
    """The grid under one model, with the hands marked on which it disagrees with another."""
    if answer.reads is None:
        inform(NEEDS_RANGES)
        return
    model, decision = choose_model(answer, settings), answer.decision
    gains = {name: decision.gains(name, answer.gamma) for name in answer.game.models}
    rival = "chips" if model != "chips" else answer.game.full_model
    changed = np.flatnonzero((gains[model] > 0) != (gains[rival] > 0))
    unit, profitable = answer.unit(model), decision.profitable(model, answer.gamma)

    def pick(hand: int) -> None:
        settings.hand = HAND_NAMES[hand]

    grid, notes = st.columns([5, 2], gap="medium")
    with grid:
        hand_grid.show_values(
            "gains",
            f"Each hand’s gain from {answer.verb}ing",
            gains[model],
            notes=[brief(gain) for gain in gains[model]],
            titles=[f"{name}: {unit(gain, signed=True)}" for name, gain in zip(HAND_NAMES, gains[model], strict=True)],
            marked=changed.tolist(),
            chosen=answer.asked.hand,
            pick=pick,
        )
    with notes:
        st.markdown(f"**{answer.verb.capitalize()} {percent(profitable.share)} of hands**")
        st.code(str(profitable) or "No hand", language=None, wrap_lines=True)
        st.caption(
            f"Blue gains over folding and orange loses, in {unit.currency or 'money'}. Click a hand to study it."
            + f" A corner marks the {len(changed)} hands where {MODEL_NAMES[rival]} gives the other answer."
            * (rival != model)
        )
        table = {"Hand": HAND_NAMES, **{f"Gain: {MODEL_NAMES[name]}": gain for name, gain in gains.items()}}
        csv_button(pd.DataFrame(table), "hand-gains")
    ranges = [decision.profitable(name, answer.gamma) for name in gains]
    columns = {
        "Valued by": Column([MODEL_NAMES[name] for name in gains]),
        "Hands (%)": shares(np.array([hands.share for hands in ranges])),
        "Profitable range": Column([str(hands) for hands in ranges]),
    }
    show_table(columns, "profitable-ranges")
