"""The address bar, as the page reads and writes it."""

import pytest
import streamlit as st
from examples import make_spot, type_into, words

from core.spots.saved import Saved
from pages.ui.kit import server
from pages.ui.shell import tool_page

HEADS_UP = make_spot([75, 25], [700, 300])
DAMAGED = "What you see below is not from that link"


def prizes(address):
    return Saved.from_link(address["s"]).spot.prizes.tolist()


def test_an_edit_is_in_the_address_before_its_answer_is_worked_out(open_page, monkeypatch):
    app, seen, show = open_page("icm_calculator", HEADS_UP), [], tool_page.show
    monkeypatch.setattr(tool_page, "show", lambda tool: (seen.append(prizes(st.query_params)), show(tool)))
    type_into(app, "prizes", "900, 100")
    assert seen == [[900, 100]]


@pytest.mark.parametrize(("back", "expected"), [(True, [700, 300]), (False, [900, 100])])
def test_an_earlier_address_undoes_an_edit_only_if_back_led_to_it(open_page, monkeypatch, back, expected):
    app = open_page("icm_calculator", HEADS_UP)
    earlier = app.query_params["s"]
    type_into(app, "prizes", "900, 100")
    monkeypatch.setattr(server, "went_through_history", lambda: back)
    app.query_params["s"] = earlier
    assert prizes(app.run().query_params) == expected


@pytest.mark.parametrize("page", ["home", "trainer", "lessons", "payout_designer", "short_stack", "icm_calculator"])
def test_a_damaged_link_is_kept_and_reported_from_run_to_run(open_page, page):
    app = open_page(page, address={"s": "1.damaged"}).run()
    assert DAMAGED in words(app)
    assert app.query_params["s"] == "1.damaged"


def test_an_edit_replaces_a_damaged_link(open_page):
    app = open_page("icm_calculator", address={"s": "1.damaged"})
    type_into(app, "prizes", "900, 100")
    assert DAMAGED not in words(app)
    assert prizes(app.query_params) == [900, 100]
