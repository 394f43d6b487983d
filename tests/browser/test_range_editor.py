from browsing import click, enter, go_to, lead, settle
from examples import level, make_spot, moves
from playwright.sync_api import expect

from pages.ui.kit.presets import PRESETS

PLAYED = make_spot(
    [12] * 3,
    names=["Al", "Bo", "Cy"],
    blinds=level(0.5, 1),
    actions=moves("0 2.3", "1 fold"),
    hero=2,
    hero_cards="9h9d",
)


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


def test_painting_a_range_changes_the_verdict(visit, show, link):
    page, text = facing_aces(visit, link)
    cell(page, "22").scroll_into_view_if_needed()
    page.mouse.move(*centre(page, "K2s"))
    page.mouse.down()
    page.mouse.move(*centre(page, "K5s"))
    page.mouse.up()
    for hand in ("22", "33", "44", "33"):  # quick clicks, none of which may be lost
        page.mouse.click(*centre(page, hand))
    expect(text).to_have_value("AA, 44, 22, K5s-K2s")
    click(page, "Lock this range")
    expect(lead(page)).to_contain_text("should call")
    settle(page)
    expect(show(page.url).get_by_role("textbox", name="Range", exact=True)).to_have_value("AA, 44, 22, K5s-K2s")

    text.fill("QQ+")
    text.blur()
    expect(page.locator(".grid [aria-pressed=true] span")).to_have_text(["AA", "KK", "QQ"])


def test_a_repainted_lock_hides_the_old_verdict_and_a_second_range_keeps_the_first(show, link):
    page = show(link("push_fold", PRESETS["Sit-and-go bubble"], view="lock", seat=2, locks=[["2", "AA"]]))
    text = page.get_by_role("textbox", name="Range", exact=True)
    cell(page, "KK").click()
    expect(lead(page)).to_contain_text("Lock the range that you have painted")
    expect(page.get_by_role("heading", name="How everyone adapts")).to_be_hidden()

    page.locator(".turn .title", has_text="SB").click()
    expect(lead(page)).to_contain_text("Indigo should shove")
    enter(page, "Range", "QQ")
    cell(page, "JJ").click()
    expect(text).to_have_value("QQ-JJ")
    click(page, "Lock this range")
    expect(page.get_by_text("2 ranges locked. 1 painted range not locked")).to_be_visible()

    page.locator(".turn .title", has_text="BTN").click()
    expect(text).to_have_value("KK+")
    click(page, "Lock this range")
    expect(lead(page)).to_contain_text("Hazel is locked to shove 0.9%")
    expect(page.get_by_role("heading", name="How everyone adapts")).to_be_visible()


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


def test_picking_a_hand_from_the_grid(show, link):
    page = show(link("all_in", PRESETS["Sit-and-go bubble"], view="hands"))
    cell(page, "QQ").click()
    expect(lead(page)).to_contain_text("With QQ, Indigo should shove")


def test_the_action_bar_leads_through_a_line_and_the_grid_is_on_the_first_screen(visit, address):
    page = visit(f"{address}/preflop")
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(cell(page, "22")).to_be_in_viewport(ratio=1)
    expect(cell(page, "AA")).to_have_text("AA")
    page.get_by_label("Show gains").check()
    expect(cell(page, "AA")).to_contain_text("AA+")
    page.locator(".turn.now button", has_text="Raise 2").dblclick()
    expect(lead(page)).to_contain_text("After Amber raises to 2 bb, Coral should")
    cell(page, "QQ").click()
    expect(page.locator("table.legend th").first).to_have_text("QQ")
    expect(page.locator(".poker-table .felt")).to_have_text("Pot 4.5 bb")
    settle(page)
    page.reload()
    expect(lead(page)).to_contain_text("After Amber raises to 2 bb, Coral should")

    go_to(page, "All-ins", "All-in")
    expect(lead(page)).to_contain_text("With QQ, Coral ")
    expect(page.locator(".turn .taken")).to_contain_text(["Raise 2"])
    page.locator(".turn", has_text="BTN").get_by_role("button", name="Shove").click()
    expect(page.locator(".turn .taken")).to_contain_text(["Shove"])
    settle(page)
    page.go_back()
    expect(page.locator(".turn .taken")).to_contain_text(["Raise 2"])


def test_a_click_on_an_earlier_seat_keeps_the_hand_as_it_was_played(show, link):
    page = show(link("all_in", PLAYED))
    expect(lead(page)).to_contain_text("With 99, Cy should")
    verdict = lead(page).inner_text()
    page.locator(".turn .title", has_text="BTN").click()
    expect(lead(page)).to_contain_text("With KJo, Al should")
    expect(page.get_by_text("1. Al raises to 2.3")).to_be_visible()
    click(page, "Back to the hand as played")
    expect(lead(page)).to_have_text(verdict)


def test_painting_moves_the_short_stacks_edge(show, link):
    page = show(link("short_stack", view="betting", a_bets="", b_bets=""))
    expect(lead(page)).to_contain_text("breaks even")
    cell(page, "A9o").click()
    expect(lead(page)).not_to_contain_text("0.00 bb/100")
    click(page, "Hand lab", "tab")
    expect(page.get_by_text("from 59.4% to 68.2%")).to_be_visible()
