"""The short-stack page's settings."""

from typing import Literal

from pydantic import Field

from core.analysis.cash.buy_ins import SEATS
from core.basics.limits import DEEP_BIG_BLINDS
from pages.ui.reports.settings import RangeText, Settings, Typed

_TOP_30 = "44+, A2s+, K5s+, Q8s+, J9s+, A3o+, K8o+, Q9o+"
_TOP_40 = "33+, A2s+, K2s+, Q5s+, J8s+, T8s+, A2o+, K4o+, Q8o+, J9o+"


class ShortStackSettings(Settings):
    view: Literal["agreement", "betting", "rake", "buy_ins", "lab"] = "agreement"
    a_bets: RangeText = _TOP_30
    a_continues: RangeText = _TOP_40
    a_size: Typed = "2"
    b_bets: RangeText = _TOP_30
    b_continues: RangeText = _TOP_40
    b_size: Typed = "2"
    editing: Literal["a_bets", "a_continues", "b_bets", "b_continues"] = "a_bets"
    rake: Typed = ""
    rake_cap: Typed = ""
    buy_in: int = Field(10, ge=1, le=DEEP_BIG_BLINDS)
    seats: int = Field(6, ge=SEATS[0], le=SEATS[-1])
    decision: Typed = ""  # such as "BB calls CO"
    bettor: RangeText = "88"
    folder: RangeText = "32o"
    all_in: RangeText = "random"
