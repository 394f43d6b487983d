"""Should I push, call or fold?"""

from pages.ui import shell

shell.show()
