"""The views of the push/fold page."""
