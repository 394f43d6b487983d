"""How risk-averse does this tournament make me?"""

from pages.ui import shell

shell.show()
