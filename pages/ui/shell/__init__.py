"""What surrounds every page: navigation, the toolbar, the spot's editor, importing and links."""

from .frame import run, show

__all__ = ["run", "show"]
