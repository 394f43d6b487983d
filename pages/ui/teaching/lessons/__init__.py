"""Playing, writing and printing lessons."""
