import asyncio
import http.client
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from browsing import click, enter, join, lead, settle, teach, upload
from daemons import nginx, redis_server, redis_url
from playwright.sync_api import expect
from serving import start

from benchmarks import visitor
from core.spots.saved import Saved
from pages.ui.kit.presets import PRESETS
from services.rooms.service import MOST_OPENED


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        store = stack.enter_context(redis_server(folder))
        shared = {"CHIPWORTH_REDIS_URL": redis_url(store), "STREAMLIT_SERVER_COOKIE_SECRET": secrets.token_hex()}
        replicas = [stack.enter_context(start(**shared)) for _ in range(2)]
        proxy, secure = stack.enter_context(nginx(folder, replicas))
        yield proxy, replicas, store, secure


def ask(proxy, cookie=""):
    connection = http.client.HTTPConnection("127.0.0.1", proxy.port)
    connection.request("GET", "/_stcore/health", headers={"Cookie": cookie})
    response = connection.getresponse()
    connection.close()
    return re.search(r"chipworth_route=\w+", response.getheader("Set-Cookie"))[0], int(
        response.getheader("X-Replica").split(":")[-1]
    )


def cookie_for(proxy, replica):
    cookie = next(cookie for cookie, port in (ask(proxy) for _ in range(60)) if port == replica.port)
    assert {ask(proxy, cookie) for _ in range(8)} == {(cookie, replica.port)}
    return dict(zip(("name", "value"), cookie.split("="), strict=True), url=proxy.address)


def test_limits_go_by_the_real_address_whatever_a_visitor_claims(site):
    async def opens(source):
        claimed = {"X-Forwarded-For": f"203.0.113.{secrets.randbelow(250)}"}
        async with visitor.visit(
            site[0].address, "classroom", local_addr=(source, 0), additional_headers=claimed
        ) as one:
            await one.run(press="Open a room")
            return "Your room is open" in one.text

    async def tries():
        return [await opens(source) for source in [*["127.0.0.2"] * (MOST_OPENED + 1), "127.0.0.3"]]

    with ThreadPoolExecutor(1) as pool:  # Playwright has this thread's event loop
        assert pool.submit(asyncio.run, tries()).result() == [*[True] * MOST_OPENED, False, True]


def test_a_class_over_tls_spans_two_replicas_and_outlives_one(site, visit):
    proxy, (first, second), store, secure = site
    link = Saved(PRESETS["Sit-and-go bubble"], "classroom").to_link()
    coach = visit(f"{secure}/classroom?s={link}", cookie=cookie_for(proxy, first))
    click(coach, "Open a room")
    invitation = coach.locator("code", has_text="?room=").inner_text()
    assert invitation.startswith(secure)
    student = join(visit(invitation, width=390, cookie=cookie_for(proxy, second)), "Teal")
    other = join(visit(invitation, width=390, cookie=cookie_for(proxy, first)), "Sage")
    click(coach, "ICM calculator", "link")
    enter(coach, "Prize for each place", "1000")
    click(coach, "Reveal")
    expect(lead(student)).to_contain_text("$400.00")
    teach(coach, "Ask the class")
    click(coach, "Ask this")
    student.locator(".choices button").first.click()
    expect(coach.locator(".tally")).to_contain_text("1 of 2")

    sessions = {page: page.evaluate("window.chipworthSession") for page in (coach, other)}
    first.kill()
    for page, session in sessions.items():
        page.wait_for_function("old => window.chipworthSession !== old", arg=session, timeout=60_000)
        settle(page)
    other.locator(".choices button").first.click()
    expect(coach.locator(".tally")).to_contain_text("2 of 2")
    click(coach, "Reveal")
    for page in (coach, student, other):
        expect(lead(page)).to_contain_text("$400.00")
    click(coach, "Stop")
    click(coach, "Import")
    upload(coach, b"1st $2000", "prizes.txt")
    click(coach, "Use these prizes")
    click(coach, "Reveal")
    expect(lead(other)).to_contain_text("$800.00")

    store.kill()
    expect(student.get_by_text("cannot reach its room store")).to_be_visible()
    enter(coach, "Prize for each place", "3000")
    expect(lead(coach)).to_contain_text("$1,200.00")
