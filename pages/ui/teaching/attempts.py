"""A student's answers to a drill, and the record of it that their browser keeps."""

import secrets
from dataclasses import dataclass, field

from core.teaching.marks import Mark


@dataclass(frozen=True)
class Reply:
    """What the student said, as words or as a number, and its mark."""

    said: str | float
    mark: Mark


@dataclass
class Attempt:
    """`about` names the drill. `at` stays on a question until its answer has been read."""

    about: str = ""
    length: int = 1
    answers: list[Reply] = field(default_factory=list)
    at: int = 0
    painted: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def finished(self) -> bool:
        """Whether it is time for the summary."""
        return self.at == self.length

    def answer(self, at: int, said: str | float, mark: Mark) -> None:
        """A second tap on the same question changes nothing."""
        if at == len(self.answers):
            self.answers.append(Reply(said, mark))

    def go_on(self) -> None:
        """To the first question that has no answer."""
        self.at, self.painted = len(self.answers), ""

    def stop(self) -> None:
        """End with the answers so far."""
        self.length = len(self.answers)
        self.go_on()


@dataclass(frozen=True)
class Record:
    """A finished drill. Browsers store these, so a new field needs a default."""

    id: str
    day: str
    spots: str
    drill: str
    seed: int
    questions: int
    too_loose: int
    too_tight: int
    lost: float
    unit: str
