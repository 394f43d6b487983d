"""Short stacks in cash games."""
