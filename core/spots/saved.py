"""A spot with a page and that page's settings, as a file or as a link."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from ..basics import checks
from ..basics.errors import InputError
from ..basics.limits import MAX_LINK_BYTES, MAX_LINK_LENGTH, MAX_NAME_LENGTH
from ..basics.text import parse_json_file
from .format import VERSION, check_version
from .spot import Spot

_DAMAGED_LINK = "This link is damaged, perhaps cut short when it was copied. Ask for the whole link, or for a file."


@dataclass(frozen=True)
class Saved:
    """What a file or link holds. Each page checks its own settings."""

    spot: Spot
    page: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Read a wrapped spot, or a bare one."""
        check_version(data, "This spot")
        if isinstance(data, dict) and "spot" not in data:
            return cls(Spot.from_dict(data))
        known = ("version", "page", "spot", "settings")
        given = checks.keys(data, "The saved spot", known=known, required=("version", "spot"))
        spot, settings = given["spot"], given.get("settings", {})
        return cls(
            Spot.from_dict({"version": given["version"], **spot} if isinstance(spot, dict) else spot),
            checks.text(given.get("page", ""), "The page", longest=MAX_NAME_LENGTH),
            checks.keys(settings, "“settings”", known=settings if isinstance(settings, dict) else ()),
        )

    def to_dict(self) -> dict[str, Any]:
        """The wrapper's version number covers the spot too."""
        spot = {key: value for key, value in self.spot.to_dict().items() if key != "version"}
        return {"version": VERSION, "page": self.page, "spot": spot, "settings": dict(self.settings)}

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        """Read a saved file, in whichever encoding an editor left it."""
        return cls.from_dict(parse_json_file(data))

    def to_file(self) -> bytes:
        """JSON, indented for people unless the field is large."""
        indent = 1 if len(self.spot.others) + len(self.spot.payouts) < 1000 else None
        return json.dumps(self.to_dict(), ensure_ascii=False, indent=indent).encode()

    @classmethod
    def from_link(cls, token: str) -> Self:
        """Read the query parameter that `to_link` writes."""
        if len(token) > MAX_LINK_LENGTH:
            raise InputError(f"This link has {len(token):,} characters; the limit is {MAX_LINK_LENGTH:,}. Use a file.")
        unpacker = zlib.decompressobj()
        try:
            data = unpacker.decompress(base64.urlsafe_b64decode(token + "=="), MAX_LINK_BYTES + 1)
        except (ValueError, zlib.error):
            raise InputError(_DAMAGED_LINK) from None
        if len(data) > MAX_LINK_BYTES:
            raise InputError(f"This link unpacks to more than the limit of {MAX_LINK_BYTES // 1000} kB. Use a file.")
        if not unpacker.eof:
            raise InputError(_DAMAGED_LINK)
        return cls.from_file(data)

    def to_link(self) -> str | None:
        """Compressed JSON in URL-safe base 64, or None when that is too long for a link."""
        data = json.dumps(self.to_dict(), ensure_ascii=False, separators=(",", ":")).encode()
        token = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
        return token if len(token) <= MAX_LINK_LENGTH and len(data) <= MAX_LINK_BYTES else None
