import csv
import io

import pandas as pd

from pages.ui.kit.downloads import to_csv
from pages.ui.reports.formatting import Money, points, short
from pages.ui.reports.printing import sheet


def test_formulas_stay_text_in_a_csv_and_numbers_stay_numbers():
    table = pd.DataFrame({"=Name": ["=1+1", " @x", "a;=2", "Zoë, A-1"], "Gain": [-1.5, 2, 3, 4]})
    rows = list(csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["'=Name", "'=1+1", "' @x", "a;'=2", "Zoë, A-1"]
    assert rows[1][1] == "-1.5"


def test_a_sheet_escapes_everything():
    assert "<b>" not in sheet("<b>", "<b>", ["<b>"], [["<b>"]], ["<b>"])


def test_formats():
    assert [Money(currency)(-1234.5) for currency in ("$", "kr", "%", "")] == [
        "−$1,234.50",
        "−1,234.50 kr",
        "−1,234.50%",
        "−1,234.50",
    ]
    assert (points(-0.00001), points(0.152), points(float("nan"))) == ("0.0", "+15.2", "–")
    assert [short(stack) for stack in (9500, 620_000, 999_800, 1_850_000)] == ["9,500", "620k", "1m", "1.85m"]
