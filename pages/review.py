"""Where did the money go?"""

from pages.ui import shell

shell.show()
