"""Tables on the page, and as files in which text stays text."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from core.basics.arrays import Floats, Ints
from pages.ui import stage

# Some spreadsheets split cells at semicolons too, so a formula can also start after one.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@])""")
_ROW_HEIGHT = 33


@dataclass(frozen=True)
class Column:
    """A column's values. Numbers have `decimals` on the page, and all their digits in a file."""

    values: Sequence[Any] | Floats | Ints
    decimals: int | None = None
    help: str | None = None
    signed: bool = False


def shares(fractions: Floats, decimals: int = 1, help: str | None = None, *, signed: bool = False) -> Column:
    """Fractions, as a column of percentages."""
    return Column(100 * np.asarray(fractions), decimals, help, signed)


def show_table(columns: Mapping[str, Column], name: str, *, visible_rows: int = 12) -> None:
    """A table with its download."""
    stage.put("table", partial(_draw_table, columns, name, visible_rows))


def _draw_table(columns: Mapping[str, Column], name: str, visible_rows: int) -> None:
    table = pd.DataFrame({title: column.values for title, column in columns.items()})
    config = {
        title: st.column_config.TextColumn(help=column.help)
        if column.decimals is None
        else st.column_config.NumberColumn(help=column.help, format=f"%{'+' * column.signed},.{column.decimals}f")
        for title, column in columns.items()
    }
    st.dataframe(
        table,
        hide_index=True,
        column_config=config,
        placeholder="–",
        row_height=_ROW_HEIGHT,
        height=round(_ROW_HEIGHT * min(len(table), visible_rows + 0.5)) + 35,  # half a row shows that there are more
        alt=name.replace("-", " "),
    )
    csv_button(table, name)


def csv_button(table: pd.DataFrame, name: str, label: str = "Download CSV") -> None:
    """A download that is only written when it is asked for."""
    file_button(label, lambda: to_csv(table), f"{name}.csv", "text/csv", type="tertiary", key=f"csv_{name}")


def file_button(label: str, data: str | bytes | Callable[[], bytes], name: str, mime: str, **options: Any) -> None:
    """A download that does not rerun the page."""
    options = {"icon": ":material/download:", **options}
    if not stage.is_on():
        st.download_button(label, data, f"chipworth-{name}", mime, **{"on_click": "ignore", **options})


def to_csv(table: pd.DataFrame) -> bytes:
    """CSV with the byte-order mark that Excel needs, and an apostrophe before text it would run as a formula."""
    safe = table.rename(columns=_as_text)
    for position in range(safe.shape[1]):
        if not pd.api.types.is_numeric_dtype(safe.iloc[:, position]):
            safe.isetitem(position, safe.iloc[:, position].map(_as_text).to_numpy())
    return safe.round(10).to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(cell: Any) -> Any:
    return _FORMULA_START.sub("'", cell) if isinstance(cell, str) else cell
