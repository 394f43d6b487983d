import pytest
from core.analysis.all_in.situation import situation

from core import Spot


@pytest.mark.parametrize(
    ("stacks", "hero", "action", "villain", "deep"),
    [
        ([2100, 5000], 0, "first_in", 1, True),
        ([2000, 5000], 0, "first_in", 1, False),
        ([5000, 2000], 0, "first_in", 1, False),
        ([5000, 5000], 1, "open_raise", 0, True),
        ([5000, 5000], 1, "shove", 0, False),
    ],
)
def test_a_push_is_deep_by_the_effective_stack(stacks, hero, action, villain, deep):
    players = [{"stack": stack} for stack in stacks]
    spot = Spot.from_dict({"version": 1, "players": players, "button": 0, "blinds": {"small": 50, "big": 100}})
    assert situation(spot, hero, action, (villain,), 2).is_deep is deep
