"""Why does the shortest stack win in a cash game?"""

import streamlit as st

from pages.ui import shell, widgets, workspace
from pages.ui.messages import explained
from pages.ui.settings import ShortStackSettings
from pages.ui.short_stack import agreement, betting, buy_ins, hand_lab, inputs, rake

VIEWS = {
    "agreement": "The agreement",
    "betting": "Breaking it",
    "rake": "Rake",
    "buy_ins": "Real buy-ins",
    "lab": "Hand lab",
}

shell.guard()
settings = workspace.current().settings(ShortStackSettings)
if widgets.on_show():
    inputs.show(settings)

game = None
with explained(), st.spinner("Working it out…"):
    game = inputs.read(settings)
    if settings.view == "buy_ins":
        buy_ins.summarise(game, settings)
    else:
        betting.summarise(game)
with widgets.views(settings, VIEWS), explained():
    if settings.view == "agreement":
        agreement.show()
    elif settings.view == "lab":
        hand_lab.show(settings)
    elif settings.view == "betting":
        betting.show(game, settings)
    elif game and settings.view == "buy_ins":
        buy_ins.show(game, settings)
    elif game:
        rake.show(game)
st.caption(
    buy_ins.LIMITS
    if settings.view == "buy_ins"
    else "The model, after Johannes Koelman: three players, two blinds of 1, and a short stack of exactly 1. The "
    "button enters with the same range whoever has it, and nobody adapts. The deep stacks bet only when the short "
    "stack is all-in: one bet before the flop, called or folded, with no raises and no play after it. For ordinary "
    "blinds and deeper stacks, see Real buy-ins."
)
