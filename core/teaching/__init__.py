"""Lessons, and the trainer's questions."""
