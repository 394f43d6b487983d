"""The views of the bounty-pools page."""
