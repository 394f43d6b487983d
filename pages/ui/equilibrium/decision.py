"""One decision's grid, range and margins, and the steps to the next."""

import numpy as np
import pandas as pd
import streamlit as st

from core.cards.deck import HAND_NAMES
from core.preflop.solution import CLOSE_BIG_BLINDS, Solution
from pages.ui import hand_grid, solving
from pages.ui.downloads import Column, csv_button, shares, show_table
from pages.ui.formatting import brief, percent
from pages.ui.glossary import explain
from pages.ui.settings import PushFoldSettings

from .study import Study, go_to


def grid(key: str, study: Study, solution: Solution, model: str, **options: object) -> None:
    """The chosen decision's range, with each hand's gain over folding."""
    hands, gains, unit = solution.strategy[study.turn], solution.gains[study.turn], solving.unit(study.spot, model)
    titles = [
        f"{name}: {study.verb} {percent(frequency, 0)}, {unit(gain, signed=True)} over folding"
        for name, frequency, gain in zip(HAND_NAMES, hands.frequencies, gains, strict=True)
    ]
    label = f"{solving.decision(study.spot, study.turn)}, by {solving.MODEL_NAMES[model]}"
    hand_grid.show_range(key, label, hands, notes=[brief(gain) for gain in gains], titles=titles, **options)  # type: ignore[arg-type]


def show(study: Study, settings: PushFoldSettings) -> None:
    """The grid, beside its text."""
    solution, turn, unit = study.solve(), study.turn, study.unit
    close = solution.close_hands(turn)
    picture, words = st.columns([5, 2], gap="medium")
    with picture:
        grid("solved", study, solution, study.model, marked=close.tolist())
    with words:
        st.markdown(f"**{solving.decision(study.spot, turn)}**")
        st.code(str(solution.strategy[turn]) or "No hand", language=None, wrap_lines=True)
        st.caption(
            f"Blue hands {study.verb}, and a part-filled one is mixed. The figure is the gain over folding, in "
            f"{unit.currency or 'money'}. A corner marks the {len(close)} close hands, within {CLOSE_BIG_BLINDS} big "
            "blinds’ worth either way.",
            help=explain("Mixed hand"),
        )
        position = study.spot.seating.positions[turn.seat]
        for enters, does in ((False, "folds"), (True, f"{study.verb}s")):
            following = solution.tree.after(turn, enters=enters)
            st.button(
                f"{position} {does}",
                icon=":material/arrow_forward:",
                width="stretch",
                disabled=following is None,
                help="Go on to the next decision." if following else "That ends the betting.",
                on_click=go_to,
                args=(settings, following),
            )
        table = {
            "Hand": HAND_NAMES,
            "Played (%)": 100 * solution.strategy[turn].frequencies,
            "Gain over folding": solution.gains[turn],
        }
        csv_button(pd.DataFrame(table), "hand-margins")
    _tables(study, solution)
    st.caption(
        "Each seat goes all-in or folds, and at most three reach the showdown. With three or more players there can be "
        "more than one equilibrium. ICM does not see the blinds that are coming."
    )


def _tables(study: Study, solution: Solution) -> None:
    spot, order, turns = study.spot, list(solution.tree.order), solution.tree.turns
    with st.expander("Every seat’s value, and every range", icon=":material/table:"):
        seats = {
            "Seat": Column([spot.seating.positions[seat] for seat in order]),
            "Player": Column([spot.names[seat] for seat in order]),
            study.unit.heading("Value after the hand"): Column(solution.values[order], study.unit.decimals),
        }
        show_table(seats, "seat-values")
        ranges = [solution.strategy[turn] for turn in turns]
        columns = {
            "Decision": Column([solving.decision(spot, turn) for turn in turns]),
            "Hands (%)": shares(np.array([hands.share for hands in ranges])),
            "Range": Column([str(hands) for hands in ranges]),
        }
        show_table(columns, "all-ranges")
