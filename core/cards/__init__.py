"""Cards, ranges and preflop equity."""
