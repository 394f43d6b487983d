"""A knockout buy-in as sites write it: prize pool, bounty and fee."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache

from ...basics.doubts import Doubts
from ...basics.errors import InputError
from ...basics.figures import figure, quoted
from ...basics.numbers import read_amounts, recognise, require

_PARTS = ("prize part", "bounty", "fee")


@dataclass(frozen=True)
class BuyIn:
    """Where one entry's money goes."""

    prize: float
    bounty: float
    fee: float = 0.0
    currency: str = ""

    @property
    def total(self) -> float:
        """What the player pays."""
        return self.prize + self.bounty + self.fee

    @property
    def bounty_share(self) -> float:
        """The bounties' share of all prize money."""
        return self.bounty / (self.prize + self.bounty)


@lru_cache(maxsize=64)  # every hand of a history has the same one
def read_buy_in(text: str) -> BuyIn:
    """Read `$50+$50+$9`, `40€ + 50€ + 10€`, `50/50/9` or `$109 ($50+$50+$9)`.

    >>> read_buy_in("$50+$25+$7.50").bounty_share
    0.3333333333333333
    """
    stated, _, rest = text.strip().removesuffix(")").replace("=", "(").rpartition("(")
    parts = re.split(r"[+/]", rest)
    if len(parts) != len(_PARTS):
        raise InputError(
            f"The buy-in is {quoted(text.strip()) if text.strip() else 'empty'}. "
            "Write its three parts, prize pool + bounty + fee, like $50+$50+$9. Put 0 for a part that is absent."
        )
    written = [require(part, f"The buy-in’s {name}") for part, name in zip(parts, _PARTS, strict=True)]
    prize, bounty, fee = read_amounts(written, lambda index: f"The buy-in’s {_PARTS[index]}", Doubts())
    if bounty == 0:
        raise InputError(f"The buy-in {quoted(text.strip())} has no bounty. Put the bounty in its middle part.")
    buy_in = BuyIn(prize, bounty, fee, next((part.unit for part in written if part.is_money), ""))
    total = recognise(stated.strip())
    if total and not any(math.isclose(buy_in.total, value) for value in total.values.values()):
        raise InputError(f"The parts of the buy-in add up to {figure(buy_in.total)}, not {quoted(total.text)}.")
    return buy_in
