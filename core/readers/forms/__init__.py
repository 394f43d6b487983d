"""A spot as it is typed into boxes."""
