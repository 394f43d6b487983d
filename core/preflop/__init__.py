"""The equilibrium of a table at which everyone goes all-in or folds."""
