"""How a hand ended: each player's chips once the pots were paid."""

from collections import defaultdict

from .record import STREET, Record

ROUNDING = 0.011
_MOST_RAKE = 0.1


def final_stacks(record: Record) -> dict[str, float] | None:
    """By name. None unless what was won accounts for what was put in, so a result is never a guess."""
    stacks = {seat.name: seat.stack for seat in record.seats}
    if record.final_stacks:
        return {name: record.final_stacks.get(name, stack) for name, stack in stacks.items()}
    if not record.won or any(name not in stacks for name, _ in record.won):
        return None
    left, (bettor, uncalled) = _after_betting(record, stacks)
    pot, won = sum(stacks.values()) - sum(left.values()), sum(chips for _, chips in record.won) + record.rake
    # Some sites count an uncalled bet as won, and others hand it back first.
    if abs(won - pot) > ROUNDING:
        raked = not record.tournament and not record.rake and 0 < pot - uncalled - won <= _MOST_RAKE * won
        if abs(won + uncalled - pot) > ROUNDING and not (raked and not 0 < uncalled <= _MOST_RAKE * won):
            return None
        left[bettor] += uncalled
    for name, chips in record.won:
        left[name] += chips
    return {name: round(chips, 6) for name, chips in left.items()}


def _after_betting(record: Record, stacks: dict[str, float]) -> tuple[dict[str, float], tuple[str, float]]:
    """Everyone's chips behind, and the largest bet's owner with the part of it that nobody called."""
    left = defaultdict(float, stacks)
    staked: dict[str, float] = defaultdict(float)
    bets: dict[str, float] = defaultdict(float)
    for name, kind, chips in record.events:
        if kind == STREET:
            bets.clear()
            continue
        if kind == "check":  # which in some formats is also a call
            chips = max(bets.values(), default=0) - bets[name]
        chips = max(min(chips - bets[name] if kind == "to" else chips, left[name]), 0)
        left[name] -= chips
        if kind != "ante":
            bets[name] += chips
            staked[name] += chips
    (bettor, most), (_, second), *_ = *sorted(staked.items(), key=lambda item: -item[1]), ("", 0.0), ("", 0.0)
    return left, (bettor, most - second)
