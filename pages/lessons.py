"""The lessons that ship, the visitor's own, and the one being played."""

from pages.ui import shell

shell.show()
