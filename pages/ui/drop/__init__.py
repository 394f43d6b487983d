"""The views of the equity-drop page."""
