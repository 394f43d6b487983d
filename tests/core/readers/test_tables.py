"""How columns are chosen, for stacks and for ladders alike."""

import numpy as np
import pytest

from core import AmbiguousInputError, InputError, read_payouts, read_spots
from core.readers.detect import read_anything

PLAYERS = [("Jo", 52000), ("Mo", 31000), ("Vi", 9000), ("Al", 4500)]
PRIZES = [4200, 2600, 1500, 700]


def players(text, reading=None):
    return [(player.name, player.stack) for player in read_spots(text.encode(), reading=reading).spots[0].listed]


def prizes(text, reading=None):
    return read_payouts(text.encode(), reading=reading).prizes.tolist()


def table(header, row, entries=PLAYERS):
    """`row` is a template of the rank, the name, the amount, the amount in thousands and some other number."""
    cells = (
        {"n": n, "name": name, "x": x, "k": round(x / 1000), "other": 70 + 13 * n}
        for n, (name, x) in enumerate(entries, 1)
    )
    return "\n".join(filter(None, [header, *(row.format(**each) for each in cells)]))


def ladder(header, row):
    return table(header, row, [*zip(("Jo", "Mo", "Vi", "Al"), PRIZES, strict=True)])


@pytest.mark.parametrize(
    "text",
    [
        table("Player,Chips,Chip Chop", "{name},{x},{other}"),
        table("Chip share,Chip lead,Player,Stack,ICM ($)", "{other},{n},{name},{x},{other}"),
        table("Name,Starting stack,Current stack,Chips won", "{name},20000,{x},{other}"),
        table("Name,Day 1 chips,Chips", "{name},{other},{x}"),
        table("Name,End of day chips,Age", "{name},{x},{other}"),
        table("Name,Amount,BB", "{name},{x},{k}"),
        table("Zawodnik;Punkty", "{name};{x}"),
        table("Имя;Фишки", "{name};{x}"),
        table("Name,,Chips", "{name},,{x}"),
        table("Name,Chips,Chips", "{name},{x},{x}"),
        table("Name,Chips,,Place,Prize", "{name},{x},,{n},{other}"),
        table("Place,Prize,,Name,Chips", "{n},{other},,{name},{x}") + "\n5,10,,,",
        "Place,Prize\n1,60\n2,40\n\n" + table("Name,Chips", "{name},{x}"),
        table("Name,Chips", "{name},{x}") + "\n\nPlace,Prize\n1,60\n2,40",
        table("Name Chips BB", "{name} {x} {k}"),
        table("", "{name},{x},{k}bb"),
        "Name,Chips,,Name,Chips\nJo,52000,,Al,4500\nMo,31000,,,\nVi,9000,,,",
        "Name,Chips,Player,Stack\nJo,52000,Vi,9000\nMo,31000,Al,4500",
        "Table 1,,,Table 2,\nChips,Name,,Chips,Name\n52000,Jo,,9000,Vi\n31000,Mo,,4500,Al",
        "#,Name,Chips,#,Name,Chips\n1,Jo,52000,3,Vi,9000\n2,Mo,31000,4,Al,4500",
        "Jo\t52000\t\tVi\t9000\nMo\t31000\t\tAl\t4500",
        "Jo,52000,Vi,9000\nMo,31000,Al,4500",
        "Table 1\nName,Chips\nJo,52000\nMo,31000\nTable 2\nName,Chips\nVi,9000\nAl,4500",
        "Jo,Mo,Vi,Al\n52000,31000,9000,4500",
        "Name;Jo;Mo;Vi;Al\nChips;52.000;31.000;9.000;4.500",
        "Seat,Name,Chips\n7,Vi,9000\n2,Jo,52000\n3,,\n4,Empty,-\n9,Al,4500\n5,Mo,31000",
        "Table,Seat,Name,Chips\n8,5,Mo,31000\n3,2,Al,4500\n8,2,Jo,52000\n3,1,Vi,9000",
        "Seat 9: Al 4,500\nSeat 2: Jo 52,000\nSeat 3: empty\nSeat 4: Mo 31,000\nSeat 5:\nSeat 6: Vi 9,000",
        *(table("", bullet + "{name} - {x:,}") for bullet in ("• ", "•", "- ", "* ", "▪️ ", "– ")),
        table("", "{n}. {name} {x:,}") + "\nSource: Chip Gazette 2026",
        table("", "{name} {x:,}") + "\nUpdated 21:30",
        table("Name,Chips", "{name},{x}") + "\n© 2026 Chip Gazette",
        table("Rank\tName\tChips", "{n}\t{name}\t{x}") + "\nChip Gazette",
        table("Name,Chips", "{name},{x}") + "\nchipgazette.com",
    ],
)
def test_the_stacks_are_found(text):
    assert players(text) == PLAYERS
    assert [
        (player.name, player.stack) for player in read_anything(text.encode(), reading="stacks").content.players
    ] == PLAYERS


@pytest.mark.parametrize(
    "text",
    [
        table("Name,Chips,Current Bounty", "{name},{x},{other}"),
        table("Name,Chips,Bounties won,Bounty ($),KOs", "{name},{x},5,{other},1"),
        table("Name,Starting bounty,Chips,Bounty on head", "{name},5,{x},{other}"),
        table("Name Chips Bounty", "{name} {x} {other}"),
        table("", "{name},{x},${other}"),
        table("", "{name} {x} ${other}"),
        table("", "{name} ${other} {x:,}"),
        table("", "{n}. {name}: {x:,} ({other} €)"),
        table("", "{name} - {x:,} - bounty {other}"),
        table("", "Seat {n}: {name} ({x}, ${other} bounty)"),
    ],
)
def test_the_bounties_are_found(text):
    [spot] = read_spots(text.encode()).spots
    assert (players(text), [player.bounty for player in spot.players]) == (PLAYERS, [83, 96, 109, 122])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Jo 25 $200\nMo 8\nVi 12 $50", [("Jo", 25, 200), ("Mo", 8, None), ("Vi", 12, 50)]),
        ("Player 1 $200\nPlayer 2 $50", [("Player 1", 200, None), ("Player 2", 50, None)]),
        ("Jo 77 $200\nMo $50", [("Jo 77", 200, None), ("Mo", 50, None)]),
        ("Name Chips Bounty\nBig Jo 600 200\nMo 900 150", [("Big Jo", 600, 200), ("Mo", 900, 150)]),
        ("Jo 0\nMo 50\nVi 7", [("Jo", 0, None), ("Mo", 50, None), ("Vi", 7, None)]),
        ("OTTO 500\nSource 300", [("OTTO", 500, None), ("Source", 300, None)]),
    ],
)
def test_money_is_a_bounty_only_beside_a_stack(text, expected):
    assert [(p.name, p.stack, p.bounty) for p in read_spots(text.encode()).spots[0].players] == expected


@pytest.mark.parametrize(
    "text",
    [
        ladder("Place,Prize Pool,Payout", "{n},9000,{x}"),
        ladder("Place,Winner,Prize", "{n},{name},{x}"),
        ladder("Position,Total prize pool,Amount,Bounty winnings", "{n},9000,{x},{other}"),
        ladder("Place,Prize,Amount", "{n},{other}%,{x}"),
        ladder("Place,Payout %,Cash", "{n},{other},{x}"),
        ladder("Place,Share,EUR", "{n},{other},{x}"),
        ladder("Place,Prize,Value", "{n},Ticket,{x}"),
        ladder("Place,Players,Prize", "{n},1,{x}"),
        ladder("Miejsce;Nagroda", "{n};{x}"),
        ladder("Name,Prize", "{name},{x}"),
        ladder("Place Prize Bounty", "{n} {x} 150"),
        ladder("Name,Chips,,Place,Prize", "{name},{other},,{n},{x}") + "\nBo,5,,,",
        ladder("", "{n},{name},{other}%,{x}")
        .replace("83%", "47%")
        .replace("96%", "29%")
        .replace("109%", "17%")
        .replace("122%", "8%"),
        ladder("", "• {x}"),
        ladder("", "{n}. ${x}") + "\nSource: Chip Gazette 2026",
        ladder("Place,Prize", "{n},{x}") + "\nSource: Chip Gazette",
        "Place,Prize,,Place,Prize\n1,4200,,4,700\n2,2600,,,\n3,1500,,,",
        "Place,Prize,Place,Prize\n1,4200,2,2600\n3,1500,4,700",
        "1st\t4200\t3rd\t1500\n2nd\t2600\t4th\t700",
        "1,4200,3,1500\n2,2600,4,700",
        "1st,2nd,3rd,4th\n4200,2600,1500,700",
        "1st 2nd 3rd 4th\n$4,200 $2,600 $1,500 $700",
        "4th , 3rd , 2nd , 1st , Total\n700,1500,2600,4200,9000",
        "1,2,3,4\n4200,2600,1500,700",
        "Sunday\nPlace;1;2;3;4\n%;47;29;17;8\nPrize;4.200;2.600;1.500;700",
        "EUR 4,200 / 2,600 / 1,500 / 700",
        "USD 4200 2600 1500 700",
        "4200 € 2600 € 1500 € 700 €",
        "Prizes: $4,200 / $2,600 / $1,500 / $700",
    ],
)
def test_the_prizes_are_found(text):
    assert (prizes(text), read_payouts(text.encode()).is_percent) == (PRIZES, False)


@pytest.mark.parametrize(
    ("read", "text", "firsts"),
    [
        (players, table("Name,Day 1 chips,Day 2 chips", "{name},{other},{x}"), [("Jo", 83), ("Jo", 52000)]),
        (players, table("Name,Chips,Stack", "{name},{x},{other}"), [("Jo", 52000), ("Jo", 83)]),
        (players, "Jo 25 10\nMo 30 15", [("Jo", 25), ("Jo", 10)]),
        (players, "Name,Chips,,Name,Chips\nJo,5,,Jo,6\nMo,7,,Mo,8", [("Jo", 5), ("Jo", 6), ("Jo", 5)]),
        (prizes, ladder("Place,Prize (USD),Prize (EUR)", "{n},{x},{k}"), [4200, 4]),
        (prizes, "Entries,1st,2nd,3rd\nSix,65,35,0\nNine,50,30,20", [65, 50]),
    ],
)
def test_between_equals_the_user_chooses(read, text, firsts):
    with pytest.raises(AmbiguousInputError) as raised:
        read(text)
    assert [read(text, reading)[0] for reading in raised.value.readings] == firsts


@pytest.mark.parametrize(
    ("read", "text", "warning"),
    [
        (read_spots, table("Name,Chips,Knockouts", "{name},{x},{n}"), "“Knockouts” was not used"),
        (read_spots, table("Name,Chips,Starting bounty", "{name},{x},5"), "“Starting bounty” was not used"),
        (read_spots, table("Name,Points", "{name},{x}"), "“Points” was taken to be the stacks"),
        (read_spots, table("Name,Chips,,Place,Prize", "{name},{x},,{n},5"), "“Place”, “Prize” was not used"),
        (read_spots, table("Seat,Name,Chips", "1,{name},{x}"), "seat numbers are missing or repeated"),
        (read_payouts, ladder("Place,Prize,Bounty", "{n},{x},5"), "“Bounty” was not used"),
        (read_payouts, "100\n300\n50", "2nd place pays 300, more than 1st place at 100"),
    ],
)
def test_nothing_that_matters_is_dropped_in_silence(read, text, warning):
    [said] = read(text.encode()).warnings
    assert warning in said


def test_columns_that_only_label_or_restate_get_no_warning():
    assert read_spots(table("Rank,Player,Country,Chips,Big blinds", "{n},{name},Peru,{x},{k}").encode()).warnings == ()


@pytest.mark.parametrize(
    "stack",
    [
        "980, 000",
        "98O,000",
        "980, 500",
        "98O,500",
        "980 ,500",
        "980. 500",
        "1,250 000",
        "1,25O,500",
        "l2,500",
        "9O 500",
    ],
)
@pytest.mark.parametrize(
    "layout", ["Jo 1,250,000\nMo {}\nVi 610,000", "Mo {}\nJo 1250\nVi 610", "Name;Chips\nJo;1\nMo;{}"]
)
def test_a_damaged_number_is_never_a_small_stack(layout, stack):
    with pytest.raises(InputError, match=r"Line \d"):
        players(layout.format(stack))


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (players, table("Player,Chip chop,ICM", "{name},{x},{other}"), "No column of stacks"),
        (players, ladder("Place,Prize", "{n},{x}"), "No column of stacks"),
        (players, "Name,Chips,Bounty\nJo,980,000\nMo,5,5", "end of a number"),
        (players, '"Jo",9800\nMo,980,500\nVi,6100', "Line 2"),
        (players, "Name,Chips\nJo,500\nMo,\nVi,7", "the stack of “Mo” is empty"),
        (prizes, table("Name,Chips", "{name},{x}"), "No column of prizes"),
        (prizes, table("Name,Chips,Prize share (%)", "{name},{x},25"), "No column of places"),
        (prizes, "Place\n1\n2\n3", "no prizes"),
        (prizes, "1st 1,500\n2nd 980, 000", "Line 2"),
        (
            players,
            "Deal 77 at table 4\nDealer: Seat 3\nJo (340 in chips)\nAl (9 in chips)\nJo posts 25\nAl folds",
            "hand history",
        ),
        (
            players,
            "Main #123456789\nSiège 1: Jo 340\nSiège 2: Al 660\n*** CARTES ***\nJo reçoit [Ah 5d]",
            "hand history",
        ),
    ],
)
def test_what_is_not_there_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_order_of_columns_does_not_matter():
    rng = np.random.default_rng(1)
    columns = {"Player": "{name}", "Chips": "{x}", "Chip chop": "{other}", "Rank": "{n}", "BB": "{k}", "Prize": "9"}
    for _ in range(40):
        order = rng.permutation([*columns])
        assert players(table(",".join(order), ",".join(columns[heading] for heading in order))) == PLAYERS


def test_a_list_is_counted_before_it_is_read():
    with pytest.raises(InputError, match="lists 100,001 players"):
        read_anything(("Day 2\n" + "Jo 5oo\n" * 100_001 + "Total 7").encode())
