"""A tree as arrays.

Every action has a *row*, which stands for its seat's range once the action is taken. The first rows are the seats'
ranges at the start. Decisions are ordered by how many times their seat has acted before, so that the rows of one such
*level* follow from those of the last.
"""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ..basics.arrays import Floats, Ints, Singles
from .tree import Node

_DENSE_CELLS = 30_000


class Layout:
    """`held` arrays are place × seat: the row that each seat holds there. `came` is the last row taken to get there."""

    def __init__(self, root: Node) -> None:
        self.seats = seats = len(root.state.betting.stacks)
        found: dict[str, list[tuple[Node, tuple[int, ...], int]]] = {"decision": [], "ending": [], "passed": []}
        levels = [-1] * seats

        def visit(node: Node, held: tuple[int, ...], came: int) -> None:
            found["decision" if node.options else "passed" if node.children else "ending"].append((node, held, came))
            if not node.options:
                for child in node.children:
                    visit(child, held, came)
                return
            seat, first = node.state.waiting[0], len(levels)
            levels.extend([levels[held[seat]] + 1] * len(node.options))
            for row, child in enumerate(node.children, start=first):
                visit(child, (*held[:seat], row, *held[seat + 1 :]), row)

        visit(root, tuple(range(seats)), 0)
        renumbered = np.argsort(np.argsort(levels, kind="stable"))
        found["decision"].sort(key=lambda place: levels[place[1][place[0].state.waiting[0]]])
        self.decisions, self.endings, self.passed = ([node for node, _, _ in places] for places in found.values())
        self.held, self.held_at_end, _ = (
            renumbered[np.array([held for _, held, _ in places], np.int64).reshape(-1, seats)]
            for places in found.values()
        )
        self.came, _, self.passed_came = (renumbered[[came for _, _, came in places]] for places in found.values())
        counts = [len(node.options) for node in self.decisions]
        self.rows, self.first_row = len(levels), np.cumsum([seats, *counts])
        self.actor = np.array([node.state.waiting[0] for node in self.decisions], np.int64)
        self.own_row = self.held[np.arange(len(counts)), self.actor]  # the actor's, before acting
        # Both of these leave out the seats' first rows, as strategies do.
        self.decision_of = np.repeat(np.arange(len(counts)), counts)
        self.before = self.own_row[self.decision_of]
        edges = np.searchsorted(np.sort(levels)[self.own_row], np.arange(-1, max(levels) + 1)).tolist()
        self.levels = [(slice(a, b), slice(*self.first_row[[a, b]] - seats)) for a, b in pairwise(edges)]
        self.from_the_top = np.argsort([len(node.state.history) for node in self.decisions], kind="stable").tolist()
        self.by_decision = Sums(self.decision_of, np.arange(sum(counts)), len(counts), sum(counts))

    def options_of(self, decision: int) -> slice:
        """Its rows of a strategy."""
        return slice(self.first_row[decision] - self.seats, self.first_row[decision + 1] - self.seats)

    def best(self, by_option: Singles) -> Singles:
        """Decision × hand: the largest among each one's options."""
        first, last = self.first_row[:-1] - self.seats, self.first_row[1:] - self.seats - 1
        best: Singles = by_option[first]
        for step in range(1, int((last - first).max(initial=0)) + 1):
            np.maximum(best, by_option[np.minimum(first + step, last)], out=best)
        return best

    def through(self, by_ending: Floats) -> Floats:
        """For each row, the sum over the endings that follow it."""
        sums = np.bincount(self.held_at_end.ravel(), by_ending.repeat(self.seats), self.rows)
        for _, options in reversed(self.levels):
            sums += np.bincount(self.before[options], sums[self.seats :][options], self.rows)
        return np.asarray(sums, np.float64)


class Sums:
    """Adds weighted rows of an array into other rows: a sparse matrix whose weights can change."""

    def __init__(self, into: Ints, taken: Ints, rows: int, columns: int) -> None:
        self.of: Callable[[Singles], Singles]
        self.weigh: Callable[[Singles | Floats], object]
        if rows * columns <= _DENSE_CELLS:  # which is quicker, and spares a small solve SciPy's import
            dense, cells = np.zeros((rows, columns), np.float32), into * columns + taken
            self.of, self.weigh = dense.__matmul__, lambda weights: dense.put(cells, weights)
        else:
            from scipy.sparse import csr_array

            order = np.lexsort((taken, into))
            starts = np.searchsorted(into[order], np.arange(rows + 1))
            sparse = csr_array((np.empty(len(order), np.float32), taken[order], starts), (rows, columns))
            self.of, self.weigh = sparse.__matmul__, lambda weights: np.copyto(sparse.data, weights[order])
        self.weigh(np.ones(len(into), np.float32))
