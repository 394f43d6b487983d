"""How much bounty money is still out there?"""

from pages.ui import shell

shell.show()
