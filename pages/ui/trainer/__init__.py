"""The trainer's views."""
