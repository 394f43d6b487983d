"""Sharing one server's time and memory among its visitors."""
