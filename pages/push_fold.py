"""What should every seat shove and call with?"""

from pages.ui import shell

shell.show()
