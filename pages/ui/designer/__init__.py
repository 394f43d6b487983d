"""The views of the payout designer."""
