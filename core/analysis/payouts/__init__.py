"""Designing prize ladders."""
