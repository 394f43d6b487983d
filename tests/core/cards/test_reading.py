import numpy as np
import pytest

from core.cards.deck import HANDS
from core.cards.multiway import DEALT, heads_up_pots
from core.cards.padding import by_hand, widened
from core.cards.reading import as_tables, read


@pytest.mark.parametrize("columns", [48, 50, 176, 224])
def test_reading_tables_is_a_product_at_the_places_asked_for(columns):
    rng = np.random.default_rng(columns)
    tables = rng.normal(size=(3, HANDS, columns)).astype(np.float32)
    shapes = rng.uniform(0.1, 5, (200, HANDS)) * (rng.random((200, HANDS)) < rng.random((200, 1)))
    rows = rng.permutation(200)[:150]
    places = np.flatnonzero(rng.random(150) < 0.7)
    results = np.zeros((150 * 3, columns), np.float32)
    read(as_tables(tables), widened(shapes), rows, places, results)

    expected = np.zeros((150, 3, columns))
    expected[places] = np.einsum("rh,thc->rtc", shapes[rows[places]], tables)
    assert results.reshape(expected.shape) == pytest.approx(expected, abs=1e-3)


def test_leaving_out_traces_hardly_changes_what_a_hand_wins():
    weights = np.random.default_rng(1).random((100, HANDS)) ** 40
    shapes = weights / (weights @ DEALT)[:, None]
    results = by_hand(100)
    read(as_tables(widened(heads_up_pots())[None]), widened(shapes), np.arange(100), np.arange(100), results)
    assert results[:, :HANDS] == pytest.approx(shapes @ heads_up_pots(), abs=2e-5)
