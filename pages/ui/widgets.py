"""Widgets tied to an attribute of the form or of a page's settings.

The attribute is the truth, so a value survives a page switch and follows a loaded link.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import streamlit as st

from pages.ui import stage, workspace
from pages.ui.settings import Settings


@contextmanager
def on_page(page: str) -> Iterator[None]:
    """Around a whole run. A browser starts a page's widgets empty, even those that the last page had too."""
    if st.session_state.get("widgets_page") != page:
        st.session_state.update(widgets_page=page, widgets_sent=set())
    drawn: set[str] = set()
    st.session_state["widgets_drawn"] = drawn
    yield
    st.session_state["widgets_sent"] = drawn  # only now: a run that is cut short may never reach the browser


def is_on_screen(key: str) -> bool:
    """Whether the browser already has this widget and its value. Ask for each one that is about to be drawn."""
    sent = key in st.session_state["widgets_sent"] and key in st.session_state
    st.session_state["widgets_drawn"].add(key)
    return sent


def bind(
    model: object, name: str, *, shown: object = ..., store: Callable[[Any], object] | None = None, variant: object = ""
) -> dict[str, Any]:
    """The `key` and `on_change` arguments that tie a widget to `model.name`.

    `shown` and `store` convert to and from the widget's own value. A new `variant` makes a new widget.
    """
    key = f"{type(model).__name__}_{name}{variant}"
    value = getattr(model, name) if shown is ... else shown
    # Writing an unchanged value would overwrite whatever is being typed.
    if not is_on_screen(key) or st.session_state[key] != value:
        st.session_state[key] = value

    def on_change() -> None:
        workspace.edit()
        setattr(model, name, store(st.session_state[key]) if store else st.session_state[key])

    return {"key": key, "on_change": on_change}


def amount(model: object, name: str, label: str, **options: Any) -> None:
    """A box for a number in any style. It holds text, which `core` reads."""
    st.text_input(label, max_chars=60, autocomplete="off", **bind(model, name), **options)


def share(model: object, name: str, label: str, *, least: int = 0, most: int = 100, **options: Any) -> None:
    """A slider in whole percent, for an attribute that is a fraction."""
    shown = min(max(round(100 * getattr(model, name)), least), most)
    st.slider(label, least, most, format="%d%%", **bind(model, name, shown=shown, store=lambda n: n / 100), **options)


def reseed_button(settings: Settings, label: str = "Run again") -> None:
    """Run a simulation again with the next `settings.seed`."""

    def reseed() -> None:
        workspace.edit()
        settings.seed = (settings.seed + 1) % 10**9  # type: ignore[attr-defined]

    st.button(label, icon=":material/casino:", on_click=reseed)


def switch(model: object, name: str, label: str, choices: Mapping[Any, str], **options: Any) -> None:
    """A row of buttons, of which exactly one is on."""
    st.segmented_control(
        label, list(choices), format_func=choices.__getitem__, required=True, **bind(model, name), **options
    )


def menu(model: object, name: str, label: str, choices: Mapping[Any, str], **options: Any) -> None:
    """A drop-down list of fixed choices."""
    st.selectbox(label, list(choices), format_func=choices.__getitem__, **bind(model, name), **options)


def side_by_side(columns: int) -> Any:
    """A grid for small boxes, which stays in columns even in the sidebar."""
    return st.grid(columns, min_column_width=60, wrap=False, gap="xsmall")


def seat(model: object, name: str, label: str, names: Mapping[int, str], chosen: int | None, **options: Any) -> None:
    """A list of players. The browser knows options by their labels, so new names make a new widget."""
    variant = abs(hash(tuple(names.items())))
    tie = bind(model, name, shown=chosen, variant=variant)
    st.selectbox(label, list(names), format_func=names.__getitem__, **tie, **options)


def steps(model: object, name: str, label: str, values: Sequence[int], **options: Any) -> None:
    """A slider over a few round numbers, and whichever other one a link brought."""
    offered = sorted({*values, getattr(model, name)})
    st.select_slider(label, offered, format_func="{:,}".format, **bind(model, name), **options)


def views(settings: Settings, titles: Mapping[str, str]) -> Any:
    """Tabs tied to `settings.view`. Returns the open one, so that only its work is done."""
    view: str = settings.view  # type: ignore[attr-defined]
    by_title = {title: name for name, title in titles.items()}
    if not stage.wants("views"):
        return nullcontext()
    with stage.slot("views"):
        tabs = st.tabs(list(by_title), **bind(settings, "view", shown=titles[view], store=by_title.get))
    return nullcontext() if stage.is_on() else tabs[list(titles).index(view)]


def on_show() -> bool:
    """Whether inputs can be seen. The stage tucks them away."""
    return stage.wants("inputs")


def sidebar_button(label: str) -> None:
    """A way into the sidebar, shown only while it is closed."""
    with stage.slot("inputs"):
        st.button(label, icon=":material/edit:", key="open_sidebar", type="primary", width="stretch")


def row() -> Any:
    """A row for a page's or a view's own inputs."""
    with stage.slot("inputs"):
        return st.container(horizontal=True, vertical_alignment="bottom")
