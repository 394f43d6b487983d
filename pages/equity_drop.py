"""How much lighter can I call for a bounty?"""

from pages.ui import shell

shell.show()
