"""partypoker, in two dialects, and 888poker, which writes its hands in the same way.

Numbers follow the client's locale. The older partypoker states the level twice, and the second is the one in force.
"""

from dataclasses import replace

from .dialects import SUM, Dialect, events, line, pattern
from .record import Record, amount, check_game, find

_OLD_LEVEL = pattern(r"Blinds(?:-Antes)? ?\(([^()/]+)/([^()/-]+?)(?: ?- ?([^()]+))?\)")
_NEW_LEVEL = pattern(rf"^({SUM})/({SUM})() ")
_OLD_CASH = pattern(r"^\D{0,3}[\d.,]+ [A-Z]{3} NL ")  # names the buy-in, and leaves the level to the posts
_BALANCE = line(rf"(.+) balance ({SUM}), ")
_SUM = r" +[\[(]{}[\])]"


def _add_level(record: Record, text: str) -> None:
    description = text.split("\n")[1]
    check_game("Holdem" + " PL" * ("(PL)" in description) + " FL" * ("(FL)" in description))
    levels = _OLD_LEVEL.findall(text.partition("** Dealing")[0])
    if levels or not _OLD_CASH.match(description):
        level = levels[-1] if levels else find(_NEW_LEVEL, description, "The level").groups()
        record.small, record.big, record.ante = (amount(figure or "0") for figure in level)
    record.final_stacks = {name: amount(chips) for name, chips in _BALANCE.findall(text)}


PARTYPOKER = Dialect(
    "partypoker",
    start=r"\*{5} Hand History For Game ",
    header=pattern(
        r"\A.*Game (?P<number>\w+).*\n(?:\S*\d\S* (?:Tourney |[A-Z]{3} (?=\S+ Texas))?)?"
        r"(?P<game>.*?)(?P<title>(?: Game Table| [^ \n]*\d| Trny| Freeroll| - |$).*\n.*)"
    ),
    seat=pattern(r"Seat (?P<number>\d+): (?P<name>.+?) \( ?(?P<stack>[^()]+?) ?\)$"),
    event=events(
        r"(?P<name>.+) ",
        r"\.?",
        r"[^\[\]()\n]+",
        ante="posts ante" + _SUM,
        small="posts small blind" + _SUM,
        big="posts big blind" + _SUM,
        extra=r"posts (?:dead blind|big blind \+ dead|straddle) .*",
        fold="folds",
        check="checks",
        call="calls" + _SUM,
        to=r"raises \S+ to {}",
        adds="(?:raises|is all-In|bets)" + _SUM,
    ),
    dealt=line(r"\*\* Dealing down cards"),
    street=line(r"\*\* Dealing (?:flop|turn|river)"),
    end=line(r"\*\* Summary|.+ (?:wins|collected) [\[$€£\d]"),
    won=line(r"(.+) (?:wins|collected \[) +([^\s\d]{0,3}[\d., ]*\d)(?: chips| ?[$€£]? ?\]| [A-Z]{3})"),
    time=pattern(r"(?<= - )[a-z]{3,9},? [a-z]{3,9} \d\d?,? \d\d:\d\d:\d\d \w* ?\d{4}"),
    finish=_add_level,
)
POKER888 = replace(
    PARTYPOKER,
    site="888poker",
    start=r"\*{5} \S+ (?:[\w ]{1,20} )?Hand History for Game ",
    header=pattern(r"\A.*Game (?P<number>\d+).*\n(?P<small>[^/\n]+)/(?P<big>[^/\n]+) Blinds (?P<game>.+?) - "),
    time=pattern(r"\d\d \d\d \d{4} \d\d:\d\d:\d\d"),
    finish=None,
)
