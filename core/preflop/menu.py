"""The options at every decision before the flop: the default sizes, except where other options were asked for."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

from ..basics import checks
from ..basics.errors import InputError, located
from ..basics.limits import MAX_ACTIONS, MAX_ENDINGS, MAX_OPTIONS
from ..hands.actions import Action, Actions, read_action
from ..hands.state import HandState
from .sizes import Sizes

Line: TypeAlias = tuple[Action, ...]  # the actions so far, folds included, each as `canonical` writes it
Options: TypeAlias = tuple[Action, ...]  # those of one decision
_SAME_SIZE = 1.4  # a real raise within this factor of a default one takes its place


@dataclass(frozen=True)
class Menu:
    """Says which options a player has at any point of a hand that begins at `start`."""

    start: HandState
    big_blind: float
    sizes: Sizes
    # Decisions whose options do not come from `sizes`. These are pairs and not a dict, so that a menu can be hashed.
    overrides: tuple[tuple[Line, Options], ...] = ()

    @property
    def has_blinds(self) -> bool:
        """Whether anything is posted. Where nothing is, `big_blind` is only a unit to count in."""
        return bool(self.start.betting.to_match)

    @cached_property
    def overrides_by_line(self) -> dict[Line, Options]:
        """The overriding options, by the actions that lead to their decision."""
        return dict(self.overrides)

    def options(self, state: HandState) -> Options:
        """The options of the player to act."""
        # Hashing a line is slow, and most menus override nothing.
        if self.overrides and state.history in self.overrides_by_line:
            return self.overrides_by_line[state.history]
        return self.sizes.options(state, self.big_blind)

    def option_index(self, state: HandState, action: Action) -> int | None:
        """Which of the options an action is, counted from 0. None if it is not offered."""
        options = [canonical(state, option) for option in self.options(state)]
        wanted = canonical(state, action)
        if wanted not in options:
            return None
        return options.index(wanted)

    def offers(self, line: Line) -> bool:
        """Whether every action of a line is an option."""
        return all(self.option_index(state, action) is not None for state, action in self._replay(line))

    def non_folds(self, line: Line) -> list[tuple[HandState, Action]]:
        """Each check, call and raise of a line, with the hand as it was just before."""
        return [(state, action) for state, action in self._replay(line) if action.type != "fold"]

    def state_after(self, actions: Actions) -> HandState:
        """The hand after some actions, whether or not they are on the menu."""
        listed = checks.items(actions, "The list of actions", most=MAX_ACTIONS)
        state = self.start
        for number, action in enumerate(listed, start=1):
            with located(f"Action {number}"):
                state = play(state, read_action(action))
        return state

    def decision_after(self, actions: Actions) -> HandState:
        """The hand after some actions, which must leave somebody to act."""
        state = self.state_after(actions)
        if state.is_over:
            raise InputError("These actions end the betting, so nobody has a decision. Remove the last.")
        return state

    def with_entries(self, entries: Iterable[Mapping[str, Any]]) -> Self:
        """A copy with the overrides of `solve_preflop`'s `menu` argument. Each entry has `after` and `options`.

        The actions that lead to an entry become options too, so that its decision can be reached.
        """
        listed = checks.items(entries, "“menu”", most=MAX_ENDINGS)
        overrides = dict(self.overrides)
        for number, entry in enumerate(listed, start=1):
            with located(f"Entry {number} of the menu"):
                line, options = self._read_entry(entry)
            overrides[line] = options

        menu = replace(self, overrides=tuple(overrides.items()))
        for line in overrides:
            options_before = overrides.get(line[:-1], ())
            is_reached_by_an_entry = bool(line) and line[-1] in options_before
            if not is_reached_by_an_entry:
                menu = menu.with_line(line)
        return menu

    def with_line(self, line: Line) -> Self:
        """A copy in which every action of a real hand is an option, at its real size."""
        menu = self
        for state, action in self._replay(line):
            if menu.option_index(state, action) is None:
                menu = menu._with_added_option(state, canonical(state, action))
        return menu

    def with_options(self, line: Line, options: Options) -> Self:
        """A copy with just these options at the decision that follows a line."""
        overrides = dict(self.overrides)
        overrides[line] = options
        return replace(self, overrides=tuple(overrides.items()))

    def _with_added_option(self, state: HandState, action: Action) -> Self:
        """The new option replaces a default raise of about its size, but never one that was asked for."""
        options = list(self.options(state))
        if state.history not in self.overrides_by_line:
            options = [option for option in options if not _is_about_the_same_raise(state, option, action)]
        options.append(action)
        options.sort(key=_from_fold_to_all_in)
        return self.with_options(state.history, tuple(options))

    def _read_entry(self, entry: Mapping[str, Any]) -> tuple[Line, Options]:
        given = checks.keys(entry, "It", known=("after", "options"), required=("after", "options"))
        state = self.decision_after(given["after"])
        listed = checks.items(given["options"], "“options”", most=MAX_OPTIONS)
        options = tuple(read_action(option) for option in listed)
        distinct = {play(state, option).history for option in options}
        if not options or len(distinct) < len(options):
            raise InputError("It needs at least one option, and no two that are the same.")
        return state.history, options

    def _replay(self, line: Line) -> Iterator[tuple[HandState, Action]]:
        """Each action of a line, with the hand as it was just before."""
        state = self.start
        for action in line:
            yield state, action
            state = play(state, action)


def canonical(state: HandState, action: Action) -> Action:
    """The one way in which the solver writes an action, so that equal actions compare equal.

    Only an all-in can be written in several ways. It becomes a call if it does not top the bet, and otherwise a raise
    that leaves out the player's ante. An illegal action is left as it is, for `HandState` to refuse.
    """
    betting = state.betting
    if action.to is None or action.seat != state.actor or not betting.behind(action.seat):
        return action
    largest_bet = float(betting.most(action.seat))
    whole_stack = float(betting.stacks[action.seat])
    if not largest_bet <= action.to <= whole_stack:
        return action
    if largest_bet <= float(betting.to_match):
        return Action(action.seat, "call")
    return Action(action.seat, "raise", largest_bet)


def play(state: HandState, action: Action) -> HandState:
    """The hand after an action. A raise too small for our rules is allowed, since some houses allow it."""
    return state.after(canonical(state, action), any_size=True)


def while_all_fold(state: HandState) -> Iterator[HandState]:
    """The hand at each decision from here on, if every player folds, or checks where that is free."""
    while not state.is_over:
        yield state
        state = play(state, state.legal_actions()[0])


def is_all_in(state: HandState, action: Action) -> bool:
    """Whether the action puts in all the actor's chips, or all that anyone could match."""
    if action.type == "fold":
        return False
    betting = state.betting
    deepest_opponent = max(betting.most(seat) for seat in betting.live if seat != action.seat)
    effective_stack = min(betting.most(action.seat), deepest_opponent)
    bet = action.to or float(betting.to_match)
    return bet >= float(effective_stack)


def _from_fold_to_all_in(option: Action) -> tuple[bool, float]:
    return option.type != "fold", option.to or 0


def _is_about_the_same_raise(state: HandState, option: Action, action: Action) -> bool:
    if not option.to or not action.to:
        return False
    if is_all_in(state, option) or is_all_in(state, action):
        return is_all_in(state, option) and is_all_in(state, action)
    return 1 / _SAME_SIZE < option.to / action.to < _SAME_SIZE
