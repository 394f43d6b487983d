"""A coach's room, and the screen of a student who follows it."""

from pages.ui import shell

shell.show()
