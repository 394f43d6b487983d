"""Why does the shortest stack win in a cash game?"""

import streamlit as st

from pages.ui import shell, widgets, workspace
from pages.ui.messages import explained
from pages.ui.settings import ShortStackSettings
from pages.ui.short_stack import agreement, betting, hand_lab, inputs, rake

VIEWS = {"agreement": "The agreement", "betting": "Breaking it", "rake": "Rake", "lab": "Hand lab"}

shell.guard()
settings = workspace.current().settings(ShortStackSettings)
inputs.show(settings)

game = None
with explained(), st.spinner("Loading the equity tables…"):
    game = inputs.read(settings)
    betting.summarise(game)
with widgets.views(settings, VIEWS), explained():
    if settings.view == "agreement":
        agreement.show()
    elif settings.view == "lab":
        hand_lab.show(settings)
    elif settings.view == "betting":
        betting.show(game, settings)
    elif game:
        rake.show(game)
st.caption(
    "The model, after Johannes Koelman: three players, two blinds of 1, and a short stack of exactly 1. The button "
    "enters with the same range whoever has it, and nobody adapts. The deep stacks bet only when the short stack is "
    "all-in: one bet before the flop, called or folded, with no raises and no play after it. Real games have minimum "
    "buy-ins of 10 big blinds or more, which this does not cover."
)
