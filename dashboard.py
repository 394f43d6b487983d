"""Chipworth's entry point: `streamlit run dashboard.py`."""

from pages.ui import shell

shell.run()
