"""HoldemResources' structure file. Its layout is taken from real exports, not from a specification."""

import json
from typing import Any

from .ladder import Ladder


def structure_json(ladder: Ladder, name: str, chips: float, *, progressive: bool = False) -> bytes:
    """A key of `prizes` opens a tier that runs to the next key, and the last key is the last paid place."""
    prizes = {str(first): tier.prize for (first, _), tier in zip(ladder.spans, ladder.tiers, strict=True)}
    prizes[str(len(ladder.prizes))] = ladder.tiers[-1].prize
    structure: dict[str, Any] = {"name": name, "chips": chips, "prizes": prizes}
    if progressive:
        structure |= {"bountyType": "PKO", "progressiveFactor": 0.5}
    return json.dumps({"name": name, "folders": [], "structures": [structure]}, indent=2).encode()
