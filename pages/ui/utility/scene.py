"""The utility fitter in brief."""

from core import InputError, Spot
from pages.ui.scenes import Facts, Scene, amount, quantity
from pages.ui.settings import UtilitySettings

from .study import fitted


def scene(spot: Spot, settings: UtilitySettings) -> Scene:
    """The stacks."""
    return Scene("How averse to risk do these prizes make the players?", spot)


def facts(spot: Spot, settings: UtilitySettings) -> Facts:
    """The curve in use."""
    study = fitted(spot, settings)
    if study.fit is None:
        raise InputError(f"No γ describes this spot. {study.sample.objection}")
    fit = study.fit
    return Facts(
        {"γ": quantity(fit.gamma, 3), "RMS error": amount(fit.rmse, study.money), "R²": quantity(fit.r_squared, 4)}
    )
