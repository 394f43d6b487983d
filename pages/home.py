"""What each tool answers."""

from pages.ui import shell

shell.show()
