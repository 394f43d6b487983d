"""One all-in decision, against ranges that are given."""
