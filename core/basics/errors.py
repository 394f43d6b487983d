"""The errors that bad input raises."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message names the value, where it is and the fix, and is fit to show a player."""

    def __reduce__(self) -> tuple[object, ...]:
        """Copy and pickle a subclass whatever its arguments, so that it can come back from another process."""
        return type(self).__new__, (type(self),), {"args": self.args, **self.__dict__}


class TooLargeError(InputError):
    """Input past a stated limit. No other way of reading it is tried."""


class AmbiguousInputError(InputError):
    """Input that can be read in more than one way.

    `readings` maps each reading's key to its description. Pass a key back as `reading`.
    """

    def __init__(self, message: str, readings: Mapping[str, str]) -> None:
        super().__init__(message)
        self.readings = dict(readings)


@contextmanager
def located(where: str) -> Iterator[None]:
    """Start the message of any `InputError` raised inside with where the value is."""
    try:
        yield
    except InputError as error:
        error.args = (f"{where}: {error}",)
        raise
