"""The equilibrium of the betting before the flop."""
