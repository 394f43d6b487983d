"""The views of the utility fitter."""
