"""Random hands, and each site's way of writing them. Every name here is made up."""

import csv
import io
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

import numpy as np

NAMES = ["raises 5 to 9", "Jade: folds", "Teal (2)", "Олива", "Zoë 77", "[Ruby]", "Seat 3", "a&b", "Amber", "007"]
STYLES: dict[str, Callable[[int], str]] = {
    "plain": str,
    "commas": "{:,}".format,
    "points": lambda n: f"{n:,}".replace(",", "."),
    "spaces": lambda n: f"{n:,}".replace(",", "\xa0"),
    "cents": "{:.2f}".format,
    "dollars": "${:,}".format,
}


@dataclass
class Deal:
    """Lists run clockwise. The hero raises first in, the big blind shoves, and the hero folds."""

    names: list[str]
    seats: list[int]
    stacks: list[int]
    heads: list[float]
    button: int
    hero: int
    small: int
    ante: int

    @property
    def order(self) -> list[int]:
        """Before the flop, ending with the small and the big blind."""
        first = self.button + (3 if len(self.names) > 2 else 0)
        return [(first + step) % len(self.names) for step in range(len(self.names))]

    @property
    def events(self) -> list[tuple[int, str, int, int]]:
        """Each seat, kind, chips added and whole bet."""
        *_, small, big = self.order
        bets = {small: self.small, big: 2 * self.small}
        to = {self.hero: 5 * self.small, big: self.stacks[big] - self.ante}
        moves = [(s, "raise", to[s] - bets.get(s, 0), to[s]) if s in to else (s, "fold", 0, 0) for s in self.order]
        antes = [(seat, "ante", self.ante, 0) for seat in self.order if self.ante]
        return [
            *antes,
            (small, "small", self.small, 0),
            (big, "big", 2 * self.small, 0),
            *moves,
            (self.hero, "fold", 0, 0),
        ]


def random_deal(rng: np.random.Generator, players: int = 0) -> Deal:
    """A hand for two to ten."""
    players = players or int(rng.integers(2, 11))
    small = int(rng.choice([10, 600, 25_000]))
    deal = Deal(
        rng.permutation(NAMES)[:players].tolist(),
        sorted((rng.permutation(10)[:players] + 1).tolist()),
        rng.integers(20 * small, 200 * small, players).tolist(),
        (rng.integers(100, 90_000, players) / 100).tolist(),
        int(rng.integers(players)),
        0,
        small,
        int(rng.choice([0, small // 5])),
    )
    deal.hero = int(rng.choice(deal.order[:-1]))
    return deal


def _text(deal: Deal, style: Callable[[int], str], header: str, seat: str, verbs: str, dealt: str, end: str) -> str:
    """`verbs` has the lines for an ante, the two blinds, a fold and a raise, divided by bars."""
    level = {"small": style(deal.small), "big": style(2 * deal.small), "ante": style(deal.ante)}
    lines = [header.format(button=deal.seats[deal.button], **level)]
    for number, name, stack, head in zip(deal.seats, deal.names, deal.stacks, deal.heads, strict=True):
        lines.append(f"Seat {number}: {name} " + seat.format(stack=style(stack), head=head))
    forms = dict(zip(("ante", "small", "big", "fold", "raise"), verbs.split("|"), strict=True))
    for player, kind, adds, to in deal.events:
        lines.append(forms[kind].format(name=deal.names[player], adds=style(adds), to=style(to)))
        lines += [dealt.format(hero=deal.names[deal.hero])] * (kind == "big")
    return "\n".join([*lines, end, f"Seat {deal.seats[0]}: {deal.names[0]} folded (1)", "", ""])


_STARS = "{name}: posts the ante {adds}|{name}: posts small blind {adds}|{name}: posts big blind {adds}|{name}: folds |{name}: raises 1 to {to}"  # fmt: skip  # noqa: E501
_SQUARE = "{name} posts ante [{adds}]|{name} posts small blind [{adds}]|{name} posts big blind [{adds}]|{name} folds|"
_HOLE = "*** HOLE CARDS ***\nDealt to {hero} [Ah Td]"
_DOWN = "** Dealing down cards **\nDealt to {hero} [ Ah, Td ]"
_TABLE = "\nTable '7' 10-max Seat #{button} is the button"
_TEXT_SITES = {
    "PokerStars": (
        "PokerStars Hand #11: Tournament #5, $5+$5+$1 USD Hold'em No Limit - Level IV ({small}/{big}) - 2026/01/02"
        + _TABLE,
        "({stack} in chips, ${head} bounty) ",
        _STARS,
        _HOLE,
        "*** SUMMARY ***",
    ),
    "GGPoker": (
        "Poker Hand #TM11: Tournament #5, A-1: Mini [Turbo] Hold'em No Limit - Level4({small}/{big}) - 2026/01/02"
        + _TABLE,
        "({stack} in chips)",
        _STARS,
        _HOLE,
        "*** SHOWDOWN ***",
    ),
    "Winamax": (
        'Winamax Poker - Tournament "Sky - Limit" level: 4 - HandId: #1-2-3 - Holdem no limit ({ante}/{small}/{big})'
        + _TABLE,
        "({stack}, {head}€ bounty)",
        _STARS.replace(":", "").replace("the ante", "ante"),
        "Dealt to {hero} [Ah Td]\n*** PRE-FLOP ***",
        "*** SUMMARY ***",
    ),
    "old partypoker": (
        "***** Hand History for Game 11 *****\nNL Texas Hold'em $5 USD Buy-in Trny:5 Level:3  Blinds(1/2)\n"
        "Seat {button} is the button\nBlinds-Antes({small}/{big} -{ante})",
        "( {stack} )",
        _SQUARE + "{name} raises [{adds}]",
        _DOWN,
        "Amber wins 5 chips",
    ),
    "new partypoker": (
        "***** Hand History For Game 11a *****\n"
        "{small}/{big} Tourney Texas Holdem Game Table (NL) (MTT Tournament #5)\n"
        "Table (5) -- Seat {button} is the button",
        "({stack})",
        _SQUARE.replace("[", "(").replace("]", ")") + "{name} raises 1 to {to}",
        _DOWN,
        "** Summary **",
    ),
    "888": (
        "***** 888poker Hand History for Game 11 *****\n{small}/{big} Blinds No Limit Holdem - ***\nSeat {button} is the button",  # noqa: E501
        "( {stack} )",
        _SQUARE + "{name} raises [{adds}]",
        _DOWN,
        "** Summary **",
    ),
    "new WPN": (
        "Game Hand #11 - Tournament #5 - Holdem(No Limit) - Level 4 ({small}/{big})- 2026/01/02" + _TABLE,
        "({stack})",
        _STARS.replace(":", "")
        .replace("the ante", "ante")
        .replace("posts s", "posts the s")
        .replace("s big", "s the big"),
        _HOLE,
        "*** SUMMARY ***",
    ),
    "old WPN": (
        "Game ID: 11 {small}/{big} Turbo, Table 9 (Hold'em)\nSeat {button} is the button",
        "({stack}).",
        "Player {name} ante ({adds})|Player {name} has small blind ({adds})|Player {name} has big blind ({adds})|"
        "Player {name} folds|Player {name} raises ({adds})",
        "Player {hero} received card: [Ah]\nPlayer {hero} received card: [10d]",
        "------ Summary ------",
    ),
    "another brand": (
        "Sky Cards Hand #11: Tournament #5, $5+$1 Hold'em No Limit - Level IV ({small}/{big}) - 2026/01/02" + _TABLE,
        "({stack} in chips)",
        _STARS,
        _HOLE,
        "*** SUMMARY ***",
    ),
    "Spanish PokerStars": (
        "Mano n.º 11 de PokerStars: Torneo n.º 5, 5 €+1 € EUR Hold'em No Limit - Nivel IV ({small}/{big}) - 02-01-2026"
        '\nMesa "7" 10-max El asiento n.º {button} es el botón',
        "({stack} en fichas)",
        "{name}: pone el ante {adds}|{name}: pone la ciega pequeña {adds}|{name}: pone la ciega grande {adds}|"
        "{name}: se retira|{name}: sube 1 a {to}",
        "*** CARTAS DE MANO ***\nRepartidas a {hero} [Ah Td]",
        "*** RESUMEN ***",
    ),
    "CoinPoker": (
        "CoinPoker Hand #11: NLH ({small}/{big}/{ante}) 2026/01/02 03:04:05 CET\n"
        "Tournament 'Sky' '5' 10-max Seat #{button} is the button",
        "({stack} in chips)",
        _STARS.replace("the ante", "ante").replace("raises 1 to {to}", "ALLIN {adds}"),
        _HOLE,
        "*** SHOWDOWN ***",
    ),
    "Betclic": (
        "*** HEADER ***\nGame Type: NL Texas Hold'em\nGame ID: 5A\nHand ID: 11B\n"
        "Blinds: {small}/{big}\n*** PLAYERS ***",
        "({stack})",
        "|".join(
            "03:04:05 - {name}: " + verb
            for verb in ("Posts Ante {adds}", "Posts SB {adds}", "Posts BB {adds}", "Folds", "Raises to {to}")
        ),
        "*** HOLE CARDS ***\n{hero}: [Ah Td]\n*** PRE-FLOP ***",
        "*** SUMMARY ***",
    ),
}
SITES = [*_TEXT_SITES, "iPoker", "PHH", "Open Hand History", "PokerNow"]


def write(site: str, deal: Deal, style: Callable[[int], str] = str) -> str:
    """One hand, as a whole file."""
    if site not in _TEXT_SITES:
        writers = {"PHH": _phh, "Open Hand History": open_hand_history, "PokerNow": _pokernow}
        return writers[site](deal) if site in writers else _ipoker(deal, style)
    text = _text(deal, style, *_TEXT_SITES[site])
    if site == "Betclic":
        hero = f"Seat {deal.seats[deal.hero]}: {deal.names[deal.hero]} ({style(deal.stacks[deal.hero])})"
        return text.replace(hero, f"{hero} [Hero]")
    return re.sub(r"(?m)^Seat (?=\d+: .* en fichas)", "Asiento ", text)


def open_hand_history(deal: Deal, *, whole_bets: bool = False) -> str:
    verbs = {"ante": "Post Ante", "small": "Post SB", "big": "Post BB", "fold": "Fold", "raise": "Raise"}
    moves = [
        {"player_id": seat, "action": verbs[kind], "amount": to if whole_bets and to else adds}
        | {"is_allin": to + deal.ante == deal.stacks[seat]}
        for seat, kind, adds, to in deal.events
    ]
    moves.insert(0, {"player_id": deal.hero, "action": "Dealt Cards", "cards": ["Ah", "Td"]})
    listed = enumerate(zip(deal.seats, deal.names, deal.stacks, strict=True))
    pot = deal.ante * len(deal.names) + 10 * deal.small + deal.small * (deal.hero != deal.order[-2])
    hand = {
        "game_number": "11",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "dealer_seat": deal.seats[deal.button],
        "small_blind_amount": deal.small,
        "big_blind_amount": 2 * deal.small,
        "hero_player_id": deal.hero,
        "players": [
            {"id": n, "seat": seat, "name": name, "starting_stack": stack} for n, (seat, name, stack) in listed
        ],
        "rounds": [{"street": "Preflop", "actions": moves}],
        "pots": [{"player_wins": [{"player_id": deal.order[-1], "win_amount": pot}]}],
    }
    return json.dumps({"ohh": hand}, indent=1) + "\n\n"


def _pokernow(deal: Deal) -> str:
    names = [f'"{name} @ id{n}"' for n, name in enumerate(deal.names)]
    verbs = {"ante": "posts an ante of {0}", "small": "posts a small blind of {0}", "big": "posts a big blind of {0}"}
    verbs |= {"fold": "folds", "raise": "raises to {1}"}
    entries = [
        f"-- starting hand #1 (id: a11)  (No Limit Texas Hold'em) (dealer: {names[deal.button]}) --",
        "Player stacks: " + " | ".join(map("#{} {} ({})".format, deal.seats, names, deal.stacks)),
        "Your hand is A♥, 10♦",
        *(f"{names[seat]} {verbs[kind].format(adds, to)}" for seat, kind, adds, to in deal.events),
        f"{names[deal.hero]} shows a 10♦, A♥.",
        "-- ending hand #1 --",
    ]
    log = io.StringIO()
    rows = [(entry, f"2026-01-02T03:04:{n:02}Z", n) for n, entry in enumerate(entries)]
    csv.writer(log, lineterminator="\n").writerows([("entry", "at", "order"), *rows[::-1]])
    return log.getvalue()


def _ipoker(deal: Deal, style: Callable[[int], str]) -> str:
    names, types = [escape(name) for name in deal.names], {"fold": 0, "small": 1, "big": 2, "ante": 15, "raise": 23}
    players = "".join(
        f'<player seat="{seat}" name="{names[n]}" chips="{style(deal.stacks[n])}" dealer="{int(n == deal.button)}"/>'
        for n, seat in enumerate(deal.seats)
    )
    rounds = ["", f'<cards type="Pocket" player="{names[deal.hero]}">HA D10</cards>']
    for number, (seat, kind, adds, to) in reversed(list(enumerate(deal.events))):
        action = f'<action no="{number}" player="{names[seat]}" type="{types[kind]}" sum="{style(to or adds)}"/>'
        rounds[kind in ("fold", "raise")] += action
    return (
        f"<session><general><gametype>Holdem NL</gametype><nickname>{names[deal.hero]}</nickname></general>"
        f'<game gamecode="11"><general><players>{players}</players></general>'
        f'<round no="0">{rounds[0]}</round><round no="1">{rounds[1]}</round></game></session>'
    )


def _phh(deal: Deal) -> str:
    count = len(deal.names)
    listed = [(deal.button + 1 + step) % count for step in range(count)]
    moves = [
        (seat, "f" if kind == "fold" else f"cbr {to}") for seat, kind, _, to in deal.events if kind in ("fold", "raise")
    ]
    actions = [
        f"d dh p{listed.index(deal.hero) + 1} AhTd",
        *(f"p{listed.index(seat) + 1} {verb}" for seat, verb in moves),
    ]
    return (
        f"variant = 'NT'\nantes = {[deal.ante] * count}\nactions = {actions}\n"
        f"blinds_or_straddles = {[deal.small, 2 * deal.small] + [0] * (count - 2)}\n"
        f"starting_stacks = {[deal.stacks[n] for n in listed]}\nplayers = {[deal.names[n] for n in listed]}\n"
    )
