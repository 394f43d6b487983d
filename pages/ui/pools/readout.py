"""The pool in each format at the chosen stage."""

import math
from dataclasses import replace

import streamlit as st

from core.analysis.bounties.what_ifs import at_stage, event_tiers
from pages.ui import workspace
from pages.ui.catalog import BY_NAME
from pages.ui.editor.bounties import FORMATS
from pages.ui.glossary import explain
from pages.ui.messages import bold, lead, plain
from pages.ui.settings import BountyPoolsSettings

from .inputs import NAMES, Stage

_CARRY = (
    "Opens Equity drop with your table at this stage: this pool, these players left, an average head on everyone, "
    "and this event’s prizes."
)


def show(stage: Stage, settings: BountyPoolsSettings) -> None:
    """A sentence, and a card for each format."""
    money, left = stage.money.round, stage.left
    pools, standard = stage.pools(settings), stage.events["standard"]
    lead(
        f"With **{left:,}** of {stage.entries:,} players left, a progressive knockout still holds about "
        f"{bold(money(_rounded(pools['progressive'])))} of its {plain(money(standard.collected))} in bounties. "
        f"A standard knockout holds {plain(money(pools['standard']))}, and the regular prize pool "
        f"{plain(money(_rounded(standard.regular_pool_at(left))))}."
    )
    with st.grid(4, min_column_width=150, border=True):
        for kind, event in stage.events.items():
            with st.container(gap="xxsmall"):
                terms = (FORMATS[kind], "Bracket") if kind == "progressive" else (FORMATS[kind],)
                st.metric(NAMES[kind], plain(money(_rounded(pools[kind]))), help=explain(*terms))
                if math.isnan(pools[kind]):
                    st.caption("The envelopes need correcting, on the Mystery tab.")
                    continue
                head = money(round(event.average_head(pools[kind], left), 2))
                st.caption(plain(f"{head} a head" + f", from {event.begins_at:,} left" * (left > event.begins_at)))
                label, options = "Price a call", {"icon": ":material/arrow_forward:", "help": _CARRY}
                if st.button(label, key=f"carry_{kind}", type="tertiary", disabled=left < 2, **options):  # type: ignore[arg-type]
                    _carry(stage, kind, pools[kind], settings)


def _rounded(pool: float) -> float:
    return round(pool, 0 if pool >= 1000 else 2)


def _carry(stage: Stage, kind: str, pool: float, settings: BountyPoolsSettings) -> None:
    state, event = workspace.edit(), stage.events[kind]
    spot = at_stage(state.spot, event, stage.left, pool, event_tiers(state.spot, event))
    state.use(replace(spot, currency=event.buy_in.currency))
    state.use_event(settings.buy_in, settings.entries)
    st.switch_page(BY_NAME["equity_drop"].path)
