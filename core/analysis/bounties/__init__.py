"""Knockout tournaments: heads, formats, and the bounty pool as the field shrinks."""
