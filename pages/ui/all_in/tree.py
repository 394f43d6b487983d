"""The decision as a tree of chances and values."""

from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from core.analysis.all_in.tree import Branch, Leaf, branches, merged
from pages.ui import stage
from pages.ui.downloads import csv_button
from pages.ui.formatting import Money, percent

from .verdict import Answer

_RESULTS = {"win": "Win", "tie": "Tie for the best hand", "side_pot": "Beaten, but not last alone", "lose": "Lose"}
_MOST_SEPARATE = 3


def show(answer: Answer) -> None:
    """Fold against entering. Where many pairs could call, they share a branch; the download has each."""
    now, model, hand = answer.asked.now, answer.game.full_model, answer.asked.hand
    unit, names = answer.unit(model), now.spot.names
    enter, fold = answer.decision.values(model)
    found = branches(answer.decision, hand, model)
    groups = [(_against(branch, answer), branch) for branch in found]
    three_way = [branch for branch in found if len(branch.opponents) == 2]
    if len(three_way) > _MOST_SEPARATE:
        together = Branch(three_way[0].opponents, merged([leaf for branch in three_way for leaf in branch.leaves]))
        groups = [*groups[: -len(three_way)], ("Against two opponents", together)]

    opened = sum(bool(branch.opponents) for _, branch in groups) <= 2
    lines = [_branch(label, branch, answer, unit, opened) for label, branch in groups]
    head = '<div class="line head"><span></span><span>Chance</span><span>Value</span></div>'
    html = (
        f'<div class="decision-tree">{head}<div class="choice">{_line("Fold", None, fold, unit, "icm_fold")}</div>'
        f'<div class="choice">{_line(answer.verb.capitalize(), None, enter[hand], unit)}</div>'
        f'<div class="below">{"".join(lines)}</div></div>'
    )
    stage.put("figure", partial(st.html, html))
    st.caption(
        f"The value of {answer.verb}ing is each chance times its value, added up. Open a branch for its results, and "
        "hover for OpenHoldem’s name for each. Whoever enters is all-in, up to three players. "
        + ("After a fold, the rest fold to the last player." if now.is_push else "After a fold, others may still call.")
        + (" The spot’s own earlier actions are not used here." if now.spot.actions else "")
    )
    rows = [("Fold", "", "", 100.0, fold)] + [
        (
            answer.verb.capitalize(),
            " and ".join(names[n] for n in b.opponents),
            leaf.result,
            100 * leaf.chance,
            leaf.value,
        )
        for b in found
        for leaf in b.leaves
    ]
    csv_button(pd.DataFrame(rows, columns=["Choice", "Against", "Result", "Chance (%)", "Value"]), "decision-tree")


def _against(branch: Branch, answer: Answer) -> str:
    names = " and ".join(answer.asked.now.spot.names[seat] for seat in branch.opponents)
    return f"{'Called by' if answer.asked.now.is_push else 'Against'} {names}" if names else "Everyone folds"


def _branch(label: str, branch: Branch, answer: Answer, unit: Money, opened: bool) -> str:
    if not branch.opponents:
        return f'<div class="closed">{_line(label, branch.chance, branch.value, unit, "icm_alliwin0")}</div>'
    leaves = (
        _line(_RESULTS[leaf.result], leaf.chance, leaf.value, unit, _symbol(leaf, branch, answer))
        for leaf in branch.leaves
    )
    return (
        f"<details{' open' * opened}><summary>{_line(label, branch.chance, branch.value, unit)}</summary>"
        f'<div class="below">{"".join(leaves)}</div></details>'
    )


def _symbol(leaf: Leaf, branch: Branch, answer: Answer) -> str:
    if leaf.result not in ("win", "lose"):
        return ""
    return f"icm_alli{leaf.result}{len(branch.opponents)}" if answer.asked.now.is_push else f"icm_call{leaf.result}"


def _line(label: str, chance: float | None, value: float, unit: Money, symbol: str = "") -> str:
    title = f' title="OpenHoldem: {symbol}"' if symbol else ""
    shown = "" if chance is None else percent(chance, 1 if chance >= 0.01 else 2)
    return (
        f'<div class="line"{title}><span>{escape(label)}</span>'
        f'<span class="chance" style="--chance:{100 * (chance or 0):.1f}%">{shown}</span>'
        f"<span>{escape(unit(value))}</span></div>"
    )
