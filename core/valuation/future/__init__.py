"""Future-game simulation: the coming hands, each played at its push-or-fold equilibrium."""
