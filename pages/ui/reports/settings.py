"""A page's settings. Their names and meanings are part of the link format, so they are only ever added to."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from core import InputError, Range, Spot
from core.basics import checks
from core.basics.errors import located
from core.basics.figures import quoted
from core.basics.limits import MAX_RANGE_LENGTH, MAX_SEATS
from core.readers.forms.spot_form import SpotForm
from services.jobs import Job

AT_TABLE = "at table"  # marks a setting that only makes sense with the same players in the same seats
SeatNumber = Annotated[int, Field(ge=0, lt=MAX_SEATS)]
Seat = Annotated[SeatNumber | None, AT_TABLE]  # None lets the page choose
Typed = Annotated[str, Field(max_length=60)]  # an amount as it was typed, read when it is used
RangeText = Annotated[str, Field(max_length=MAX_RANGE_LENGTH)]
Seed = Annotated[int, Field(ge=0, le=10**9)]
Rows = tuple[tuple[str, ...], ...]
parse_range = Job(Range.parse)


def read_range(text: str, label: str) -> Range:
    """A setting's range, or an error that starts with its label."""
    with located(label):
        return parse_range(text)


def rows(columns: int, most: int) -> AfterValidator:
    """Checks a table as it was typed, and fills its short rows."""

    def check(table: Rows) -> Rows:
        if len(table) > most or any(len(row) > columns or len("".join(row)) > MAX_RANGE_LENGTH + 100 for row in table):
            raise ValueError(f"It may have {most:,} rows of {columns} short cells")
        return tuple((*row, *[""] * (columns - len(row))) for row in table)

    return AfterValidator(check)


class Settings(BaseModel):
    """The settings of a page that has none."""

    model_config = ConfigDict(extra="forbid")

    def __hash__(self) -> int:
        """By value, so that a copy can be a job's argument."""
        return hash(tuple(self.__dict__.values()))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """A missing setting takes its default, and an unknown one is an error."""
        try:
            return cls.model_validate(checks.keys(data, "“settings”", known=cls.model_fields))
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"The setting “{first['loc'][0]}” is {quoted(first['input'])}. {first['msg']}.") from None

    def to_dict(self) -> dict[str, Any]:
        """Every setting, so that a link does not depend on the defaults."""
        return dict(self.__dict__)

    def forget_seats(self) -> None:
        """Drop choices that only made sense at the previous table."""
        for name, field in type(self).model_fields.items():
            if AT_TABLE in field.metadata:
                setattr(self, name, field.default)

    def copy_from(self, form: SpotForm) -> None:
        """Before saving, take from the editor whatever the spot does not record."""

    def copy_to(self, form: SpotForm, spot: Spot) -> None:
        """After opening, give it back."""
