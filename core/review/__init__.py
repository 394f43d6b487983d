"""Grading whole tournaments."""
