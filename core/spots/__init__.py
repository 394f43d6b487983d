"""A tournament situation: its parts, its file format, and its links."""
