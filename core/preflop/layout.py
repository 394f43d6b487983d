"""A tree as arrays. `kernels/arrays.py` says how options and rows are numbered."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Ints, Singles
from ..cards.padding import by_hand
from .kernels.arrays import NONE, Decisions
from .tree import Node


class Layout:
    """Numbers a tree's decisions, options and endings, in the order in which a walk from the root meets them."""

    def __init__(self, root: Node, *, sketches_fold: bool = False) -> None:
        self.seats = len(root.state.betting.stacks)
        self.decisions: list[Node] = []
        self.endings: list[Node] = []
        self.passed: list[Node] = []
        self._first_option = [0]
        # For each node: its number or NONE at an ending, the first ending from there, its option and its depth.
        self._walked: list[tuple[int, int, int, int]] = []
        self._held: list[tuple[int, ...]] = []  # for each node walked, the row of each seat's range
        self._passed_after: list[int] = []
        self._visit(root, tuple(range(self.seats)), option=NONE, depth=0)

        decision, ending, option, depth = np.array(self._walked).T.copy()
        held = np.array(self._held)
        self.held_at_end: Ints = held[decision == NONE]  # ending × seat: the row of each seat's range there
        self.first_option = np.array(self._first_option)
        self.actor = np.array([node.state.waiting[0] for node in self.decisions], np.int64)
        self.arrays = Decisions(self.actor, self.first_option, held[decision != NONE])
        self.options = self._first_option[-1]
        self.decision_of = np.repeat(np.arange(len(self.decisions)), np.diff(self.first_option))  # of each option
        self.own_row = self.arrays.held[np.arange(len(self.decisions)), self.actor]  # the actor's, before acting
        # The last option that was taken before each of these, or NONE.
        self.option_before: Ints = option[decision != NONE]
        self.option_before_ending: Ints = option[decision == NONE]
        self.option_before_passed = np.array(self._passed_after, np.int64)
        after_option = np.argsort(option)[1:]  # the root, which has no option, comes first
        self.decision_after: Ints = decision[after_option]  # of each option, or NONE where an ending follows
        self.ending_after: Ints = ending[after_option]  # of each option: the first that follows it
        self._depth_of_option = depth[decision != NONE][self.decision_of]
        # For each option: whether what follows it is only sketched, so that it does not grow or count in the gap.
        is_first_fold = self.is_fold & (self.decision_of == 0)
        self.is_sketched = self.along((is_first_fold & sketches_fold).astype(np.float64), np.maximum) > 0

    def options_of(self, decision: int) -> slice:
        """The numbers of a decision's options."""
        return slice(self._first_option[decision], self._first_option[decision + 1])

    @property
    def anyone_acts_twice(self) -> bool:
        """Whether a seat has a second decision on any line."""
        return bool((self.own_row >= self.seats).any())

    @cached_property
    def is_fold(self) -> NDArray[np.bool_]:
        """For each option, whether it is a fold."""
        return np.array([option.type == "fold" for node in self.decisions for option in node.options], np.bool_)

    @cached_property
    def has_folded(self) -> NDArray[np.bool_]:
        """Decision × seat: whether the seat chose to fold at an earlier one."""
        return np.append(np.zeros(self.seats, np.bool_), self.is_fold)[self.arrays.held]

    @cached_property
    def levels(self) -> list[tuple[Ints, Ints]]:
        """The options at each depth below the first, from the top, each with the option that was taken before it."""
        depths = range(1, self._depth_of_option.max(initial=0) + 1)
        at_depth = [np.flatnonzero(self._depth_of_option == depth) for depth in depths]
        return [(options, self.option_before[self.decision_of[options]]) for options in at_depth]

    @cached_property
    def last_entry(self) -> Ints:
        """For each option, the last on its line that is not a fold, which may be itself. NONE where all are folds."""
        last = np.where(self.is_fold, NONE, np.arange(self.options))
        for options, before in self.levels:
            last[options] = np.where(self.is_fold[options], last[before], options)
        return last

    def along(self, by_option: Floats, combine: np.ufunc = np.multiply) -> Floats:
        """For each option, the product or other combination of its entry and those of the options before it."""
        combined = by_option.copy()
        for options, before in self.levels:
            combined[options] = combine(combined[options], combined[before])
        return combined

    def influence(self, taken: Floats) -> Floats:
        """For each option, how much what follows it counts in the value of an earlier one.

        An option's value depends on what follows it even if it is never taken. So this is the chance of a line, leaving
        out the rarest action on the way. `taken` is how often each option is taken at its decision.
        """
        return np.asarray(self.along(taken) / self.along(taken, np.minimum))

    def below(self, options: Ints, amounts: Floats) -> Floats:
        """For each option, the total of the amounts that belong to it or to any option after it."""
        totals = np.bincount(options[options != NONE], amounts[options != NONE], self.options).astype(np.float64)
        for level, before in reversed(self.levels):
            totals += np.bincount(before, totals[level], self.options)
        return totals

    def by_decision(self, by_option: Singles) -> Singles:
        """Decision × hand: the sum over each one's options."""
        from .kernels.learning import add_by_decision

        totals = by_hand(len(self.decisions))
        add_by_decision(self.arrays, by_option, totals)
        return totals

    def _visit(self, node: Node, held: tuple[int, ...], option: int, depth: int) -> None:
        while node.is_passed:
            self.passed.append(node)
            self._passed_after.append(option)
            node = node.children[0]
        self._held.append(held)
        if not node.options:
            self._walked.append((NONE, len(self.endings), option, depth))
            self.endings.append(node)
            return
        number = len(self.decisions)
        first = self._first_option[-1]
        self._walked.append((number, len(self.endings), option, depth))
        self.decisions.append(node)
        self._first_option.append(first + len(node.options))
        seat = node.state.waiting[0]
        for taken, child in enumerate(node.children, start=first):
            held_after = (*held[:seat], self.seats + taken, *held[seat + 1 :])
            self._visit(child, held_after, taken, depth + 1)
