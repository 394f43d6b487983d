"""Hand histories. A site's module turns its text into a `Record`, and `files.py` lists the sites."""
