from browsing import click, lead, settle
from playwright.sync_api import expect

from pages.ui.kit.presets import PRESETS


def cell(page, hand):
    return page.locator(f'.grid button:has(span:text-is("{hand}"))')


def centre(page, hand):
    box = cell(page, hand).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def facing_aces(visit, link, width=1366):
    spot = PRESETS["Heads-up for a prize of 1"]
    page = visit(link("all_in", spot, view="ranges", action="shove", hand="KK", ranges=[["shove_0", "AA"]]), width)
    expect(lead(page)).to_contain_text("should fold")
    expect(cell(page, "AA")).to_have_attribute("aria-pressed", "true")
    return page, page.get_by_role("textbox", name="Range", exact=True)


def test_painting_a_range_changes_the_verdict(visit, link):
    page, text = facing_aces(visit, link)
    page.mouse.move(*centre(page, "K2s"))
    page.mouse.down()
    page.mouse.move(*centre(page, "K5s"))
    page.mouse.up()
    for hand in ("22", "33", "44", "33"):  # quick clicks, none of which may be lost
        page.mouse.click(*centre(page, hand))
    expect(text).to_have_value("AA, 44, 22, K5s-K2s")
    expect(lead(page)).to_contain_text("should call")
    settle(page)
    expect(visit(page.url).get_by_role("textbox", name="Range", exact=True)).to_have_value("AA, 44, 22, K5s-K2s")

    text.fill("QQ+")
    text.blur()
    expect(page.locator(".grid [aria-pressed=true] span")).to_have_text(["AA", "KK", "QQ"])


def test_the_keyboard_and_a_finger_paint_too(visit, link):
    page, text = facing_aces(visit, link, 390)
    cell(page, "AA").focus()
    for key in ("ArrowRight", "Space", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(text).to_have_value("AA, AQs+")
    cell(page, "22").scroll_into_view_if_needed()
    touch = page.context.new_cdp_session(page)
    for kind, hand in (("touchStart", "55"), ("touchMove", "22"), ("touchEnd", None)):
        points = [dict(zip("xy", centre(page, hand), strict=True))] if hand else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(text).to_have_value("AA, 55-22, AQs+")


def test_picking_a_hand_from_the_grid(visit, link):
    page = visit(link("all_in", view="hands"))
    cell(page, "QQ").click()
    expect(lead(page)).to_contain_text("With QQ, Sage should push")


def test_painting_moves_the_short_stacks_edge(visit, link):
    page = visit(link("short_stack", view="betting", a_bets="", b_bets=""))
    expect(lead(page)).to_contain_text("breaks even")
    cell(page, "A9o").click()
    expect(lead(page)).not_to_contain_text("0.00 bb/100")
    click(page, "Hand lab", "tab")
    expect(page.get_by_text("from 59.4% to 68.2%")).to_be_visible()
