"""The classroom's screens."""
