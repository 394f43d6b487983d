"""The bounty pools' settings."""

from typing import Annotated, Literal

from pydantic import Field

from pages.ui.reports.settings import Rows, Seed, Settings, Typed, rows

_Format = Literal["standard", "progressive", "mystery", "super"]


class BountyPoolsSettings(Settings):
    view: Literal["formats", "progressive", "field_sizes", "mystery"] = "formats"
    buy_in: Typed = "$50+$50+$9"
    entries: Typed = "1,000"
    players_left: Typed = ""
    formats: tuple[_Format, ...] = Field(("standard", "progressive", "mystery"), max_length=4)
    cash_share: float = Field(0.5, ge=0, le=1)
    mystery_start: float = Field(0.15, ge=0.01, le=1)
    super_start: float = Field(0.25, ge=0.01, le=1)
    # Players left when those bounties begin. While empty, the shares above apply.
    mystery_at: Typed = ""
    super_at: Typed = ""
    share_paid: float = Field(0.15, ge=0.01, le=1)
    regular_pool: bool = True
    measure: Literal["pool", "average"] = "pool"
    log_players: bool = False
    log_money: bool = False
    knockouts: Literal["chips", "random"] = "chips"
    runs: int = Field(1000, ge=100, le=5000)
    seed: Seed = 1
    field_sizes: Typed = "18, 180, 1800"
    top_envelope: float = Field(0.1, ge=0.01, le=0.5)
    envelopes: Annotated[Rows, rows(3, 1000)] = ()  # empty: generated
