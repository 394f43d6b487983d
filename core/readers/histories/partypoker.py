"""partypoker, in two dialects. The older states the level twice, and the second is the one in force."""

from .record import Dialect, Record, amount, check_game, find, line, pattern, read_lines

START = pattern(r"^\*{5} Hand History For Game ")
_NUMBER = pattern(r"Game (\w+)")
_GAME = pattern(r"^(?:\S+ Tourney )?(.*?)(?: Game Table| [^ ]*\d| Trny| Freeroll|$)")
_OLD_LEVEL = pattern(r"Blinds(?:-Antes)? ?\(([^()/]+)/([^()/-]+?)(?: ?- ?([^()]+))?\)")
_NEW_LEVEL = pattern(r"^([\d,.]+)/([\d,.]+)() Tourney")
_SUM = r" +[\[(](?P<{}>[^\[\]()]+)[\])]"
# 888 writes its hands in the same way.
DIALECT = Dialect(
    seat=pattern(r"^Seat (?P<number>\d+): (?P<name>.+?) \( ?(?P<stack>[^()]+?) ?\)$"),
    event=line(
        rf"^(?P<name>.+) (?:posts (?:ante{_SUM.format('ante')}|small blind{_SUM.format('small')}"
        rf"|big blind{_SUM.format('big')})|folds(?P<fold>)|checks(?P<check>)|calls{_SUM.format('call')}"
        rf"|raises \S+ to (?P<to>\S+)|(?:raises|is all-In){_SUM.format('adds')})\.?$"
    ),
    dealt=line(r"^\*\* Dealing down cards"),
    end=line(r"^\*\* (?:Dealing flop|Summary)|^.+ (?:wins|collected) [\[$€£\d]"),
)


def read(text: str) -> Record:
    """One hand."""
    title, description, *_ = *text.split("\n", 2), ""
    check_game(
        find(_GAME, description, "The game")[1] + " PL" * ("(PL)" in description) + " FL" * ("(FL)" in description)
    )
    heading = text[: find(DIALECT.dealt, text, "The deal").start()]
    small, big, ante = (_OLD_LEVEL.findall(heading) or [find(_NEW_LEVEL, description, "The level").groups()])[-1]
    record = Record(
        find(_NUMBER, title, "The number")[1], small=amount(small), big=amount(big), ante=amount(ante or "0")
    )
    return read_lines(record, text, DIALECT)
