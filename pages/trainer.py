"""Where are my leaks?"""

from pages.ui import shell

shell.show()
