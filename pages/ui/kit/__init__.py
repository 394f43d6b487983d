"""Draws reports and widgets, and holds a visitor’s spot. It knows no tool."""
