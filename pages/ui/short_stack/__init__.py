"""The views of the short-stack page."""
