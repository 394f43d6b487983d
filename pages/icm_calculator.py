"""What is each stack worth, and who can pressure whom?"""

import numpy as np
import streamlit as st

from pages.ui import pairs, results, shell, table_picture, widgets, workspace
from pages.ui.editor.sidebar import edit_spot
from pages.ui.formatting import percent
from pages.ui.icm import deals, places, pressure, simulation, summary, values
from pages.ui.messages import explained, lead
from pages.ui.settings import IcmSettings

VIEWS = {
    "values": "Values",
    "places": "Finishing places",
    "pressure": "Pressure",
    "deal": "Deal",
    "monte_carlo": "Monte Carlo",
}

shell.guard()
spot = edit_spot()
settings = workspace.current().settings(IcmSettings)

if not spot.prizes[: spot.players_left].any():
    lead("There are no prizes yet, so a stack is worth only its chips. Enter the prizes to see it in money.")
    table_picture.show(spot, [percent(share) for share in spot.chip_shares[: spot.seats]], "Share of the chips")
else:
    with st.spinner("Valuing every stack…"):
        standings = results.standings_of(spot)
    paired = settings.view == "pressure" and np.count_nonzero(spot.stacks[: spot.seats]) > 1
    summary.show(spot, standings, pairs.chosen(spot, settings) if paired else None)
    with widgets.views(settings, VIEWS), explained():
        match settings.view:
            case "values":
                values.show(spot, standings)
            case "places":
                places.show(spot)
            case "pressure":
                pressure.show(spot, settings)
            case "deal":
                deals.show(spot, settings)
            case "monte_carlo":
                simulation.show(spot, standings, settings)
