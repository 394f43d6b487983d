"""What is each stack worth, and who can pressure whom?"""

from pages.ui import shell

shell.show()
