"""One hand: who puts in what, and who takes it out."""
