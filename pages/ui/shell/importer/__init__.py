"""The one place that takes a paste or a file, shows what it read, and loads it."""
