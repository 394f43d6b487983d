"""The Winning Poker Network, in two dialects. The old one prints one hole card to a line."""

from .record import Dialect, Record, amount, check_game, find, line, pattern, read_lines, two_cards

START = pattern(r"^(?:Game )?Hand #\d+ - |^Game ID: \d")
_NEW_HEADER = pattern(r"#(\d+) - (?:.* - )?([^-]*\([^()]*Limit\)) - (?:Level \d+ \()?([\d,.$]+)/([\d,.$]+)")
_OLD_HEADER = pattern(r"ID: (\d+) ([\d,.]+)/([\d,.]+) .*\(([^()]+)\)")
_OLD_CARD = pattern(r"^Player (.+) received card: \[(\w{2,3})\]$")
_SEAT = pattern(r"^Seat (?P<number>\d+): (?P<name>.+) \((?P<stack>[^()]+)\)(?:\.| is sitting out)?$")
_NEW = Dialect(
    seat=_SEAT,
    event=line(
        r"^(?P<name>.+) (?:posts (?:ante (?P<ante>\S+)|the small blind (?P<small>\S+)|the big blind (?P<big>\S+))"
        r"|folds(?P<fold>)|checks(?P<check>)|calls (?P<call>\S+)|raises \S+ to (?P<to>\S+))(?: and is all-in)?$"
    ),
    dealt=line(r"^\*\*\* HOLE CARDS"),
    end=line(r"^\*\*\* (?:FLOP|SHOW ?DOWN|SUMMARY)|^Uncalled bet"),
)
_OLD = Dialect(
    seat=_SEAT,
    event=line(
        r"^Player (?P<name>.+) (?:ante \((?P<ante>\S+)\)|has small blind \((?P<small>\S+)\)"
        r"|has big blind \((?P<big>\S+)\)"
        r"|folds(?P<fold>)|checks(?P<check>)|calls \((?P<call>\S+)\)|(?:raises|allin) \((?P<adds>\S+)\)"
        r"|received (?:a card\.|card: \[\w+\])(?P<dealt>))$"
    ),
    dealt=line(r"^Player .+ received"),
    end=line(r"^\*\*\* FLOP|^-+ Summary|^Uncalled bet"),
)


def read(text: str) -> Record:
    """One hand."""
    first = text.partition("\n")[0]
    if old := _OLD_HEADER.search(first):
        check_game(old[4])
        record = read_lines(Record(old[1], small=amount(old[2]), big=amount(old[3])), text, _OLD)
        if cards := _OLD_CARD.findall(text):
            record.hero, record.hero_cards = cards[0][0], two_cards(" ".join(card for _, card in cards))
        return record
    header = find(_NEW_HEADER, first, "The level")
    check_game(header[2])
    return read_lines(Record(header[1], small=amount(header[3]), big=amount(header[4])), text, _NEW)
