from pages.ui.reports import charts
from pages.ui.reports.line_chart import LineChart, players_left_axis


def layers(entries):
    lines = LineChart(players_left_axis(entries, log=True), charts.quantity("y", "Pool"))
    lines.dots("Now", [3], [5], charts.ORANGE)
    lines.line("Pool", [2, 3, 4], [4, 5, 6], charts.BLUE)
    return lines.chart("The pool").layers


def test_moving_the_end_of_an_axis_changes_only_rows():
    before, after = layers(100), layers(200)
    assert [{**layer, "data": None} for layer in before] == [{**layer, "data": None} for layer in after]
    assert {"values": [{"x": 1}, {"x": 200}]} in [layer["data"] for layer in after]


def test_a_dot_is_drawn_over_a_lines_markers():
    points = [layer["data"]["values"] for layer in layers(100) if layer["mark"]["type"] == "point"]
    assert [rows[0]["series"] for rows in points] == ["Pool", "Now"]
