"""Hand histories. A site is one module with a `START` pattern and a `read` function, listed in `files.py`."""
