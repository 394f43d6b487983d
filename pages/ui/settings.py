"""Each page's own settings. Their names and meanings are part of the link format, so they are only ever added to."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import partial
from typing import Any, Self, TypeVar

from core import checks
from core.limits import MAX_SEATS

Value = TypeVar("Value")


def _setting(default: Value, check: Callable[[object, str], object], **marks: bool) -> Value:
    return field(default=default, metadata={"check": check, **marks})


def _one_of(*options: str) -> str:
    return _setting(options[0], partial(checks.choice, options=options))


def _typed(default: str, longest: int = 60) -> str:
    """An amount kept as it was typed, and read when it is used."""
    return _setting(default, partial(checks.text, longest=longest))


def _count(default: int, least: int, most: int) -> int:
    return _setting(default, partial(checks.whole, least=least, most=most))


def _seat() -> int | None:
    """A seat, where None lets the page choose."""

    def check(value: object, what: str) -> int | None:
        return None if value is None else checks.whole(value, what, most=MAX_SEATS - 1)

    return _setting(None, check, seat=True)


@dataclass
class Settings:
    """The settings of a page that has none."""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """A missing setting takes its default, and an unknown one is an error."""
        check = {setting.name: setting.metadata["check"] for setting in fields(cls)}
        given = checks.keys(data, "“settings”", known=check)
        return cls(**{name: check[name](value, f"The setting “{name}”") for name, value in given.items()})

    def to_dict(self) -> dict[str, Any]:
        """Every setting, so that a link does not depend on the defaults."""
        return asdict(self)

    def forget_seats(self) -> None:
        """Drop choices that only made sense at the previous table."""
        for setting in fields(self):
            if setting.metadata.get("seat"):
                setattr(self, setting.name, None)

    @classmethod
    def limits(cls, name: str) -> Mapping[str, Any]:
        """A setting's `options`, or its `least` and `most`, for the widget that edits it."""
        check: partial[object] = cls.__dataclass_fields__[name].metadata["check"]
        return check.keywords


@dataclass
class IcmSettings(Settings):
    view: str = _one_of("values", "places", "pressure", "deal", "monte_carlo")
    caller: int | None = _seat()
    shover: int | None = _seat()
    measure: str = _one_of("risk_premium", "bubble_factor")
    left_to_play: str = _typed("")
    deal_unit: str = _typed("")
    followed: int | None = _seat()
    trials: int = _count(10_000, 100, 1_000_000)
    seed: int = _count(1, 0, 10**9)
