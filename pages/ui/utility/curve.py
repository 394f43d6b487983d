"""The values, the fitted curve, its residuals, and other utilities for comparison."""

import math
from contextlib import suppress

import numpy as np
import pandas as pd
import streamlit as st

from core import InputError, fit_utility
from core.analysis.utility.fit import ExponentialFit, UtilityFit, fit_exponential
from core.analysis.utility.sweeps import ladder_ratio, rule_of_thumb
from pages.ui import charts, widgets
from pages.ui.downloads import Column, csv_button, show_table
from pages.ui.glossary import explain
from pages.ui.line_chart import LineChart
from pages.ui.settings import UTILITY_RIVALS, UtilitySettings

from .study import Study

_SUGGESTED_GAMMA = 0.25
_RIVALS = {
    "linear": ("Linear (chip EV)", charts.GREY),
    "log": ("Logarithm", charts.GREEN),
    "exponential": ("Exponential", charts.PURPLE),
    "quarter": (f"γ = {_SUGGESTED_GAMMA}", charts.RED),
    "rule": ("γ = 1 − 1/β", charts.SKY),
}


def show(study: Study, settings: UtilitySettings) -> None:
    """Charts first, then every curve's error."""
    sample, fit, money = study.sample, study.fit, study.money
    rivals = _rival_fits(study) if fit else {}
    if fit:
        tie = widgets.bind(settings, "rivals", shown=list(settings.rivals), store=tuple)
        st.pills("Compare with", UTILITY_RIVALS, selection_mode="multi", format_func=lambda key: _RIVALS[key][0], **tie)
    shown = charts.thinned(sample.stacks, 120)
    stacks, smooth = sample.stacks[shown], np.linspace(sample.stacks.min(), sample.stacks.max(), 80)
    x = charts.quantity("x", "Stack (chips)", "~s")
    chart = LineChart(x, charts.quantity("y", money.heading("Prize value")))
    for key in (key for key in rivals if key in settings.rivals):
        chart.line(_RIVALS[key][0], smooth, rivals[key].predict(smooth), _RIVALS[key][1], dashed=True)
    if fit:
        chart.line(f"Power, γ = {fit.gamma:.2f}", smooth, fit.predict(smooth), charts.ORANGE)
    chart.dots("Exact ICM", stacks, sample.values[shown], charts.BLUE, size=70 if len(stacks) < 20 else 30)
    if study.own_stack:
        chart.mark(study.spot.stacks[study.hero], "Now")
    chart.show("Prize value against stack")
    table = pd.DataFrame({"Sampled stack": sample.stacks, "ICM value": sample.values})
    if fit:
        table = table.assign(Curve=fit.predict(sample.stacks), Residual=fit.residuals)
    csv_button(table, "utility-points")
    if fit is None:
        return

    residuals, errors = st.columns(2, gap="medium")
    with residuals:
        st.subheader("Residuals", anchor=False, help="The exact value less the curve. A pattern means a wrong shape.")
        chart = LineChart(x, charts.quantity("y", money.heading("ICM less curve")))
        chart.dots("Residual", stacks, fit.residuals[shown], charts.BLUE, size=45)
        chart.show("How far each value is from the curve", 280)
    with errors:
        st.subheader("Error for each γ", anchor=False, help=explain("RMS error"))
        _error_by_gamma(study, rivals)
    fits = {"Power, in use": fit, **{_RIVALS[key][0]: rival for key, rival in rivals.items()}}
    columns = {
        "Utility": Column([*fits]),
        "γ": Column([getattr(each, "gamma", math.nan) for each in fits.values()], 3, explain("γ")),
        money.heading("RMS error"): Column([each.rmse for each in fits.values()], money.decimals, explain("RMS error")),
        "R²": Column([each.r_squared for each in fits.values()], 4, explain("R²")),
    }
    show_table(columns, "utility-fits")
    if "log" not in rivals:
        st.caption("The logarithm is left out: it would value an empty stack at minus infinity.")


def _rival_fits(study: Study) -> dict[str, UtilityFit | ExponentialFit]:
    """Each comparison that can be fitted to these values."""
    stacks, values = study.sample.stacks, study.sample.values
    rule = float(rule_of_thumb(ladder_ratio(study.spot)))
    gammas = {"linear": 0.0, "log": 1.0, "quarter": _SUGGESTED_GAMMA, "rule": rule}
    fits: dict[str, UtilityFit | ExponentialFit] = {}
    for key in UTILITY_RIVALS:
        with suppress(InputError):
            fits[key] = (
                fit_utility(stacks, values, gamma=gammas[key]) if key in gammas else fit_exponential(stacks, values)
            )
    return fits


def _error_by_gamma(study: Study, rivals: dict[str, UtilityFit | ExponentialFit]) -> None:
    sample = study.sample
    marked = {
        _RIVALS[key]: fit for key, fit in rivals.items() if key in ("quarter", "rule") and isinstance(fit, UtilityFit)
    }
    if study.fit:
        marked["In use", charts.ORANGE] = study.fit
    known = [fit.gamma for fit in marked.values()]
    gammas = np.linspace(min(0, *known), max(1.0 if sample.stacks.all() else 0.95, *known), 41)
    errors = [fit_utility(sample.stacks, sample.values, gamma=gamma).rmse for gamma in gammas]
    chart = LineChart(charts.quantity("x", "γ"), charts.quantity("y", study.money.heading("RMS error")), x_format=".3f")
    chart.line("Error", gammas, errors, charts.BLUE)
    for (name, colour), fit in marked.items():
        chart.dots(name, [fit.gamma], [fit.rmse], colour, size=110)
    chart.show("The fit’s error for each γ, with the usual suggestions marked", 280)
