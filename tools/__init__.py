"""Generators for the tables that ship with Chipworth."""
