"""One decision with one hand: what each option is worth, and why."""
