"""The ICM calculator's settings."""

from typing import Literal

from pydantic import Field

from pages.ui.reports.settings import Seat, Seed, Typed

from ..common.pairs import PairSettings


class IcmSettings(PairSettings):
    view: Literal["values", "places", "pressure", "deal", "monte_carlo"] = "values"
    measure: Literal["risk_premium", "bubble_factor"] = "risk_premium"
    left_to_play: Typed = ""
    deal_unit: Typed = ""
    followed: Seat = None
    trials: int = Field(10_000, ge=100, le=1_000_000)
    seed: Seed = 1
