"""Lines, bands and markers that share two axes and one legend."""

from collections.abc import Sequence
from typing import Any

from core.basics.arrays import Floats, Ints

from . import charts
from .blocks import Chart
from .charts import Spec

Numbers = Floats | Ints | Sequence[float]
_MARKERS = 4


class LineChart:
    """Add series, then take the `chart`. Hovering over a line reads off its values, in `x_format` and `y_format`."""

    def __init__(self, x: Spec, y: Spec, *, x_format: str = ",~r", y_format: str = ",.2~f") -> None:
        self._x, self._y = x, y
        self._ends: list[Spec] = []
        if ends := x["scale"].get("domain"):
            # As rows they can move without the spec changing, so the browser need not compile the chart again.
            scale = {key: value for key, value in x["scale"].items() if key != "domain"}
            self._x = {**x, "scale": {**scale, "nice": False, **({} if "type" in scale else {"zero": False})}}
            self._ends.append(
                charts.layer(charts.rows(x=ends), {"type": "rule", "opacity": 0, "aria": False}, x=self._x)
            )
        self._tooltip = [
            *charts.tips(series="Series"),
            {"field": "x", "type": "quantitative", "title": x["title"], "format": x_format},
            {"field": "y", "type": "quantitative", "title": y["title"], "format": y_format},
        ]
        self._palette: dict[str, str] = {}
        self._series: list[tuple[Spec, Spec, Spec]] = []
        self._readable: list[Spec] = []
        self._notes: list[Spec] = []
        self._markers: list[Spec] = []

    def line(
        self, name: str, x: Numbers, y: Numbers | float, colour: str, *, dashed: bool = False, **mark: Any
    ) -> None:
        """A line through points."""
        style = {"type": "line", "strokeWidth": 1.8 if dashed else 2.5, **({"strokeDash": [6, 4]} if dashed else {})}
        self._readable.append(data := self._add(name, colour, charts.rows(series=name, x=x, y=y), {**style, **mark}))
        self._spread_markers(data["values"])

    def dots(self, name: str, x: Numbers, y: Numbers, colour: str, *, size: int = 80) -> None:
        """Separate points."""
        mark = {**charts.POINT, "size": size, "opacity": 1}
        self._readable.append(self._add(name, colour, charts.rows(series=name, x=x, y=y), mark))

    def band(self, name: str, x: Numbers, low: Numbers, high: Numbers, colour: str, *, opacity: float = 0.22) -> None:
        """The area between two lines."""
        data = charts.rows(series=name, x=x, y=low, high=high)
        self._add(name, colour, data, {"type": "area", "opacity": opacity}, y2={"field": "high"})

    def mark(self, x: float, label: str) -> None:
        """A labelled vertical line."""
        data = charts.rows(x=x, label=label)
        rule = {"type": "rule", "color": charts.INK, "opacity": 0.55, "strokeDash": [2, 3]}
        # Later labels sit lower, so that close ones do not overprint.
        text = {"type": "text", "color": charts.INK, "dy": -8 + 7 * len(self._notes), "fontSize": 12}
        self._notes.append(charts.layer(data, rule, x=self._x))
        self._notes.append(charts.layer(data, text, x=self._x, y={"value": 0}, text={"field": "label"}))

    def chart(self, title: str, height: int = 400) -> Chart:
        """The finished chart."""
        shared = {"x": self._x, "y": self._y}
        colour = charts.colours(self._palette)
        if len(self._palette) == 1:
            colour["legend"] = None
        shaped = {"color": colour, "shape": charts.shapes(colour)}
        layers = [
            charts.layer(data, {**mark, "clip": True}, **shared, color=colour, **extra)
            for data, mark, extra in self._series
            if mark["type"] != "point"
        ]
        if self._markers and len(self._palette) > 1:
            marker = {**charts.POINT, "size": 50, "opacity": 1, "clip": True, "aria": False}
            layers.append(charts.layer({"values": self._markers}, marker, **shared, **shaped))
        # Dots are data and markers are not, so dots go on top.
        layers += [
            charts.layer(data, mark, **shared, **shaped) for data, mark, _ in self._series if mark["type"] == "point"
        ]
        targets = {"type": "circle", "size": 160, "opacity": 0, "clip": True, "aria": False}
        hover = charts.layer(charts.joined(*self._readable), targets, **shared, tooltip=self._tooltip)
        return Chart(title, [*layers, *self._ends, *self._notes, hover], height)

    def _spread_markers(self, points: list[Spec]) -> None:
        """A few of the series' own shapes along its line, at other places than the last line's."""
        apart = max(len(points) // _MARKERS, 1)
        self._markers += points[apart * (len(self._series) % 3 + 1) // 4 :: apart]

    def _add(self, name: str, colour: str, data: Spec, mark: Spec, **extra: Any) -> Spec:
        self._palette[name] = colour
        if self._y["scale"].get("type") == "log":
            data["values"] = [row for row in data["values"] if row["y"] and row["y"] > 0]
        if data["values"]:
            self._series.append((data, mark, extra))
        return data


def players_left_axis(entries: int, *, log: bool, fewest: int = 1) -> Spec:
    """Players left, running down as the tournament does."""
    axis = charts.quantity("x", "Players left", log=log, reverse=True, nice=False, domain=[fewest, entries])
    axis["axis"]["tickMinStep"] = 1
    return axis
