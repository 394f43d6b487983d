"""Each page's own settings. Their names and meanings are part of the link format, so they are only ever added to."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, fields
from functools import partial
from typing import Any, Self, TypeVar

from core.analysis.all_in.decision import MODELS
from core.analysis.all_in.situation import ACTIONS
from core.analysis.cash.buy_ins import SEATS
from core.analysis.payouts.blueprint import CURVES, TIER_PLANS
from core.basics import checks
from core.basics.limits import (
    DEEP_BIG_BLINDS,
    MAX_CURRENCY_LENGTH,
    MAX_LESSON_STEPS,
    MAX_NAME_LENGTH,
    MAX_RANGE_LENGTH,
    MAX_SEATS,
    MAX_TYPED_LADDER,
)
from core.cards.deck import HAND_NAMES
from core.teaching.drills import DECISIONS
from core.teaching.random_spots import KINDS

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


def _number(default: float, least: float, most: float) -> float:
    return _setting(default, partial(checks.amount, least=least, most=most))


def _switch(default: bool) -> bool:
    return _setting(default, checks.flag)


def _some_of(default: tuple[str, ...], options: tuple[str, ...]) -> tuple[str, ...]:
    def check(value: object, what: str) -> tuple[str, ...]:
        return tuple(checks.choice(item, what, options) for item in checks.items(value, what, most=len(options)))

    return _setting(default, check)


def _rows(columns: int, most: int, longest: int = 1000, *, seat: bool = False) -> tuple[tuple[str, ...], ...]:
    """A table kept as it was typed."""

    def check(value: object, what: str) -> tuple[tuple[str, ...], ...]:
        rows = [checks.items(row, what, most=columns) for row in checks.items(value, what, most=most)]
        padded = ([*row, *[""] * (columns - len(row))] for row in rows)
        return tuple(tuple(checks.text(cell, what, longest=longest) for cell in row) for row in padded)

    return _setting((), check, seat=seat)


def _seat() -> int | None:
    """A seat, where None lets the page choose."""

    def check(value: object, what: str) -> int | None:
        return None if value is None else checks.whole(value, what, most=MAX_SEATS - 1)

    return _setting(None, check, seat=True)


def _seats(most: int) -> tuple[int, ...]:
    def check(value: object, what: str) -> tuple[int, ...]:
        return tuple(checks.whole(seat, what, most=MAX_SEATS - 1) for seat in checks.items(value, what, most=most))

    return _setting((), check, seat=True)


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
                setattr(self, setting.name, setting.default)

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


@dataclass
class EquityDropSettings(Settings):
    view: str = _one_of("call", "seats", "curves")
    caller: int | None = _seat()
    shover: int | None = _seat()
    future_bounties: bool = _switch(True)
    measure: str = _one_of("drop", "with_bounties", "without_bounties")
    # Copies of the editor's boxes, which the spot does not record.
    buy_in: str = _typed("")
    entries: str = _typed("")
    heads_as: str = _one_of("whole", "cash")


POOL_FORMATS = ("standard", "progressive", "mystery", "super")


@dataclass
class BountyPoolsSettings(Settings):
    view: str = _one_of("formats", "progressive", "field_sizes", "mystery")
    buy_in: str = _typed("$50+$50+$9")
    entries: str = _typed("1,000")
    players_left: str = _typed("")
    formats: tuple[str, ...] = _some_of(("standard", "progressive", "mystery"), POOL_FORMATS)
    cash_share: float = _number(0.5, 0, 1)
    mystery_start: float = _number(0.15, 0.01, 1)
    super_start: float = _number(0.25, 0.01, 1)
    share_paid: float = _number(0.15, 0.01, 1)
    regular_pool: bool = _switch(True)
    measure: str = _one_of("pool", "average")
    log_players: bool = _switch(False)
    log_money: bool = _switch(False)
    knockouts: str = _one_of("chips", "random")
    runs: int = _count(1000, 100, 5000)
    seed: int = _count(1, 0, 10**9)
    field_sizes: str = _typed("18, 180, 1800")
    top_envelope: float = _number(0.1, 0.01, 0.5)
    envelopes: tuple[tuple[str, ...], ...] = _rows(3, 1000)  # empty: generated


@dataclass
class PayoutSettings(Settings):
    view: str = _one_of("ladder", "shape", "pressure", "compare")
    entries: str = _typed("240")
    re_entries: str = _typed("")
    buy_in: str = _typed("110")
    fee: str = _typed("10")
    add_ons: str = _typed("")
    add_on_price: str = _typed("")
    staff_share: str = _typed("")
    bounty_share: str = _typed("")
    guarantee: str = _typed("")
    currency: str = _typed("$", MAX_CURRENCY_LENGTH)
    curve: str = _one_of(*CURVES)
    places: str = _typed("")
    first: str = _typed("")
    min_cash: str = _typed("")
    ratio: float = _number(1.35, 1, 10)
    seat: str = _typed("1,050")
    tier_plan: str = _one_of(*TIER_PLANS)
    table_size: int = _count(9, 4, 10)
    final_table_by_place: bool = _switch(True)
    max_tiers: int = _count(20, 2, 40)
    round_numbers: bool = _switch(False)
    unit: str = _typed("")
    pins: tuple[tuple[str, ...], ...] = _rows(2, 1000)
    name: str = _typed("", MAX_NAME_LENGTH)
    starting_stack: str = _typed("20,000")
    second_ladder: str = _typed("", MAX_TYPED_LADDER)


UTILITY_RIVALS = ("linear", "log", "exponential", "quarter", "rule")


@dataclass
class UtilitySettings(Settings):
    view: str = _one_of("fit", "table", "sweeps")
    basis: str = _one_of("players", "own_stack")
    hero: int | None = _seat()
    opponent: int | None = _seat()  # None: everyone, in proportion
    gamma_by_hand: bool = _switch(False)
    gamma: float = _number(0.25, -0.5, 2)
    rivals: tuple[str, ...] = _some_of(("linear",), UTILITY_RIVALS)
    at_risk: float = _number(1.0, 0.01, 1)


@dataclass
class AllInSettings(Settings):
    view: str = _one_of("decision", "ranges", "hands", "sensitivity")
    action: str = _one_of(*ACTIONS)
    hero: int | None = _seat()
    hand: str = _one_of("", *HAND_NAMES)  # empty: the spot's cards, if it has any
    villain: int | None = _seat()
    caller: int | None = _seat()
    raise_to: str = _typed("2")
    # A range's name, such as call_3, and its text. One that is not listed comes from `start_from`.
    ranges: tuple[tuple[str, ...], ...] = _rows(2, 4 * MAX_SEATS, MAX_RANGE_LENGTH, seat=True)
    start_from: str = _one_of("equilibrium", "guesses")
    editing: str = _typed("")
    typed_odds: bool = _switch(False)
    equity: str = _typed("65")
    call_chance: str = _typed("20")
    model: str = _one_of("", *MODELS)  # empty: the one that counts everything
    gamma_by_hand: bool = _switch(False)
    gamma: float = _number(0.25, -0.5, 0.99)
    varied: int | None = _seat()


MOST_LOCKS = 20


@dataclass
class PushFoldSettings(Settings):
    view: str = _one_of("range", "compare", "lock", "chart")
    seat: int | None = _seat()
    facing: tuple[int, ...] = _seats(2)
    # A decision, written as its seat and then the seats it faces ("5 2 3"), and its range.
    locks: tuple[tuple[str, ...], ...] = _rows(2, MOST_LOCKS, MAX_RANGE_LENGTH, seat=True)
    draft: tuple[tuple[str, ...], ...] = _rows(2, 1, MAX_RANGE_LENGTH, seat=True)  # edited, and not yet locked
    best_response: bool = _switch(False)
    rake: str = _typed("")
    rake_cap: str = _typed("")
    chart_stacks: str = _one_of("everyone", "own")


_TOP_30 = "44+, A2s+, K5s+, Q8s+, J9s+, A3o+, K8o+, Q9o+"
_TOP_40 = "33+, A2s+, K2s+, Q5s+, J8s+, T8s+, A2o+, K4o+, Q8o+, J9o+"


@dataclass
class ShortStackSettings(Settings):
    view: str = _one_of("agreement", "betting", "rake", "buy_ins", "lab")
    a_bets: str = _typed(_TOP_30, MAX_RANGE_LENGTH)
    a_continues: str = _typed(_TOP_40, MAX_RANGE_LENGTH)
    a_size: str = _typed("2")
    b_bets: str = _typed(_TOP_30, MAX_RANGE_LENGTH)
    b_continues: str = _typed(_TOP_40, MAX_RANGE_LENGTH)
    b_size: str = _typed("2")
    editing: str = _one_of("a_bets", "a_continues", "b_bets", "b_continues")
    rake: str = _typed("")
    rake_cap: str = _typed("")
    buy_in: int = _count(10, 1, DEEP_BIG_BLINDS)
    seats: int = _count(6, SEATS[0], SEATS[-1])
    decision: str = _typed("")  # such as "BB calls CO"
    bettor: str = _typed("88", MAX_RANGE_LENGTH)
    folder: str = _typed("32o", MAX_RANGE_LENGTH)
    all_in: str = _typed("random", MAX_RANGE_LENGTH)


OWN_LESSON = "own"
SHIPPED_LESSONS = ("chips", "bubble", "satellite", "push", "bounties", "pools", "short_stack", "payouts")


@dataclass
class LessonSettings(Settings):
    lesson: str = _one_of("", OWN_LESSON, *SHIPPED_LESSONS)  # empty: the list of lessons
    step: int = _count(0, 0, MAX_LESSON_STEPS - 1)


@dataclass
class TrainerSettings(Settings):
    source: str = _one_of(*KINDS, "spot", "lesson")
    lesson: str = _one_of(*SHIPPED_LESSONS, OWN_LESSON)
    drill: str = _one_of("hands", "premiums", "ranges")
    decisions: tuple[str, ...] = _some_of(DECISIONS, DECISIONS)
    questions: int = _count(10, 1, 100)
    seed: int = _count(1, 0, 10**9)
