"""Registration has closed: what does each place pay?"""

from pages.ui import shell

shell.show()
