"""The views of the all-in page."""
