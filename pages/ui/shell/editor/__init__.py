"""The spot editor in the sidebar."""
