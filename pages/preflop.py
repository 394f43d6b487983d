"""When should I limp, raise, call or shove?"""

from pages.ui import shell

shell.show()
