"""Prize value as a utility of chips: how risk-averse a tournament makes a player."""
