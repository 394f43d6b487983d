"""Why does the shortest stack win in a cash game?"""

from pages.ui import shell

shell.show()
