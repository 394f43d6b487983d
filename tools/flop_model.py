"""Write `core/preflop/data/flop_model.npz` from solved flops: `python -m tools.flop_model FOLDER`.

The model is fitted to many solves with one bet size, and then corrected by pairs of solves that show what more sizes
change. The pots come from tables that are solved with the model as it now is, so each run refines the last.

Each table is seeded by its number and its solves are kept in FOLDER, so a run can be stopped and resumed. Errors are
measured on tables that are left out of a fit, a fifth at a time. The file is fitted to them all.
"""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.basics.arrays import Floats
from core.preflop.flop_model import DATA_FILE, FlopModel

from .flop_fit import Samples, fit, predicted_money, with_more_sizes, without_luck
from .flop_solves import CHEAP, FIRST_PROBE, PLAIN, RICH, Effort, Solve, solves_of_table

Table = list[Solve]  # as `solves_of_table` gives them
TABLES = [*range(160), *range(FIRST_PROBE, FIRST_PROBE + 50)]  # their numbers
_FOLDS = 5
_EQUITY_BANDS = (0.35, 0.42, 0.5, 0.58, 0.68)
_FEWEST_IN_A_GROUP = 300


def solve_and_save(folder: Path, number: int) -> None:
    """Whole or not at all, so that stopping leaves no broken file."""
    solves = solves_of_table(number)
    stacked = {name: np.array([solve[name] for solve in solves]) for name in solves[0]}
    part = folder / f"part-{number}.npz"
    np.savez_compressed(part, allow_pickle=False, **stacked)
    part.rename(folder / f"{number}.npz")


def tables_in(folder: Path, numbers: list[int]) -> list[Table]:
    """The solves of these tables. Any that is not in the folder yet is solved first."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [number for number in numbers if not (folder / f"{number}.npz").exists()]
    with ProcessPoolExecutor() as pool:
        finished = pool.map(partial(solve_and_save, folder), missing)
        for done, _ in enumerate(finished, start=1):
            print(f"{done:,} of {len(missing):,} tables done", end="\r", flush=True)

    tables = []
    for number in numbers:
        stacked = dict(np.load(folder / f"{number}.npz"))
        tables.append([dict(zip(stacked, solve, strict=True)) for solve in zip(*stacked.values(), strict=True)])
    return tables


def group_error(samples: Samples, errors: Floats, views: NDArray[np.bool_]) -> tuple[float, float]:
    """The root mean square of the groups' mean errors, and what the flops' luck alone would make that.

    One hand on one flop is nearly all luck. So hands are grouped by the kind of pot, position and a band of equity.
    """
    seat = 2 * samples.kinds + (samples.pots.in_position > 0)
    groups = seat[:, None] * (len(_EQUITY_BANDS) + 1) + np.digitize(samples.equities, _EQUITY_BANDS)
    weights = samples.weights * views[:, None]
    squares = []
    noise = []
    sizes = []
    for group in np.unique(groups):
        in_group = weights * (groups == group)
        if in_group.sum() < _FEWEST_IN_A_GROUP:
            continue
        mean = np.average(errors, weights=in_group)
        by_view = (in_group * (errors - mean)).sum(axis=1) / in_group.sum()
        squares.append(mean**2)
        noise.append((by_view**2).sum())
        sizes.append(in_group.sum())
    return float(np.average(squares, weights=sizes)) ** 0.5, float(np.average(noise, weights=sizes)) ** 0.5


def report_errors(tables: list[Table]) -> None:
    """Print them as shares of what the starting pot is worth, beside those of taking every pot to be checked down."""
    in_order = []
    predicted = []
    for fitted_to, left_out in _folds(tables):
        in_order += left_out
        predicted.append(predicted_money(fit(_with_one_size(fitted_to)), _with_one_size(left_out)))

    samples = _with_one_size(in_order)
    errors = without_luck(samples, samples.money - np.concatenate(predicted))
    errors_checked_down = without_luck(samples, samples.money - samples.equities)
    in_chips = _is_in_chips(samples)
    for name, views in (("In chips", in_chips), ("With prizes", ~in_chips)):
        error, luck = group_error(samples, errors, views)
        checked_down, _ = group_error(samples, errors_checked_down, views)
        print(f"{name}, {views.sum() // 2} solves: {error:.1%} (luck {luck:.1%}); checked down {checked_down:.1%}")


def report_correction(model: FlopModel, tables: list[Table]) -> None:
    """Print what more sizes change in a whole range's value, and how much of that the correction misses.

    Figures are root mean squares, as shares of the pot.
    """
    changes = []
    misses = []
    in_chips = []
    for fitted_to, left_out in _folds(tables):
        corrected = with_more_sizes(model, *_pairs(fitted_to))
        plain, rich = _pairs(left_out)
        observed = rich.money - plain.money
        predicted = predicted_money(corrected, plain) - predicted_money(model, plain)
        changes.append((observed * plain.in_range).sum(axis=1))
        misses.append(((observed - predicted) * plain.in_range).sum(axis=1))
        in_chips.append(_is_in_chips(plain))

    is_in_chips = np.concatenate(in_chips)
    for name, views in (("In chips", is_in_chips), ("With prizes", ~is_in_chips)):
        change = np.sqrt(np.mean(np.concatenate(changes)[views] ** 2))
        miss = np.sqrt(np.mean(np.concatenate(misses)[views] ** 2))
        print(f"{name}, {views.sum() // 2} pairs: more sizes change {change:.1%}; the correction leaves {miss:.1%}")


def _folds(tables: list[Table]) -> Iterator[tuple[list[Table], list[Table]]]:
    """The tables to fit to and those left out, for each fifth in turn. A table's pots are too alike to be parted."""
    for fold in range(_FOLDS):
        yield [table for number, table in enumerate(tables) if number % _FOLDS != fold], tables[fold::_FOLDS]


def _with_one_size(tables: list[Table]) -> Samples:
    return _solved_at(tables, CHEAP, PLAIN)


def _pairs(tables: list[Table]) -> tuple[Samples, Samples]:
    """The same pots on the same cards, with one size and with more."""
    return _solved_at(tables, PLAIN), _solved_at(tables, RICH)


def _solved_at(tables: list[Table], *efforts: Effort) -> Samples:
    names = [effort.name for effort in efforts]
    return Samples.of([solve for table in tables for solve in table if solve["effort"] in names])


def _is_in_chips(samples: Samples) -> NDArray[np.bool_]:
    return np.isclose(samples.pots.own_factor, 1) & np.isclose(samples.pots.other_factor, 1)


def main() -> None:
    """Solve, report and write."""
    tables = tables_in(Path(sys.argv[1]), TABLES)
    report_errors(tables)
    with_one_size = fit(_with_one_size(tables))
    report_correction(with_one_size, tables)
    model = with_more_sizes(with_one_size, *_pairs(tables))
    np.savez_compressed(DATA_FILE, coefficients=model.coefficients.round(5), rate_powers=model.rate_powers.round(5))


if __name__ == "__main__":
    main()
