"""How much lighter can I call for a bounty?"""

from pages.ui import pairs, results, shell, widgets, workspace
from pages.ui.drop import call, curves, seats, summary
from pages.ui.editor.sidebar import edit_spot
from pages.ui.glossary import explain
from pages.ui.messages import explained
from pages.ui.settings import EquityDropSettings

VIEWS = {"call": "This call", "seats": "Every seat", "curves": "Curves"}

shell.guard()
spot = edit_spot(about_calls=True)
state = workspace.current()
settings = state.settings(EquityDropSettings)
live = spot.betting().live
pair = pairs.chosen(spot, settings, live)
settings.caller, settings.shover = pair  # so that changing the bounties compares the same call

with widgets.row():
    pairs.pickers(spot, settings, pair, live)
    counted = {True: "This and future", False: "This hand’s only"}
    widgets.switch(settings, "future_bounties", "Bounties counted", counted, help=explain("Future bounties"))

price = None
with explained():
    price = results.price_call(spot, *pair, future_bounties=settings.future_bounties)
    summary.show(spot, pair, price)
with widgets.views(settings, VIEWS), explained():
    if settings.view == "seats":
        seats.show(spot, settings, pair)
    elif price and settings.view == "call":
        call.show(spot, pair, price, settings)
    elif price:
        curves.show(spot, pair, state.form.bounties.event(), settings)
