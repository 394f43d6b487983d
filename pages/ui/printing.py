"""Printable sheets: one self-contained HTML page, printed from the browser or downloaded."""

import base64
from collections.abc import Sequence
from html import escape

import streamlit as st

_STYLE = """
body { font: 11pt/1.45 system-ui, sans-serif; color: #111; max-width: 48rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 18pt; margin: 0 0 .4rem }
table { border-collapse: collapse; width: 100%; margin: 1.2rem 0; font-variant-numeric: tabular-nums }
th, td { padding: .4rem .5rem; border-bottom: 1px solid #bbb; text-align: right; white-space: nowrap }
th:first-child, td:first-child { text-align: left; white-space: normal; overflow-wrap: anywhere }
thead th { border-bottom: 2px solid #111 }
tr { break-inside: avoid }
tbody tr:last-child { font-weight: 700 }
td:empty { width: 18% }
p { margin: .3rem 0 }
small { color: #555 }
"""


def sheet(title: str, intro: str, header: Sequence[str], rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """A titled table whose last row is its total. Every argument is plain text."""

    def row(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
        f"<h1>{escape(title)}</h1><p>{escape(intro)}</p>"
        f"<table><thead>{row(header, 'th')}</thead><tbody>{''.join(row(cells, 'td') for cells in rows)}</tbody></table>"
        f"{''.join(f'<p>{escape(note)}</p>' for note in notes)}<p><small>Made with Chipworth.</small></p></html>"
    )


def print_button(html: str) -> None:
    """Print the sheet. `shell.js` does that, from a hidden copy."""
    st.button("Print", icon=":material/print:", key="print_sheet")
    with st.container(key="hidden_sheet"):
        st.html(f'<div data-sheet="{base64.b64encode(html.encode()).decode()}"></div>')
