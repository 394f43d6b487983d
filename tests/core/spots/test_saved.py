import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from examples import level, make_spot

from core import InputError, Spot
from core.spots.saved import Saved

FIXTURES = Path(__file__).parents[2] / "fixtures"
SPOT = Spot.from_dict(json.loads((FIXTURES / "spot_v1.json").read_text("utf-8")))
SAVED = Saved(SPOT, "icm_calculator", {"view": "deal", "left_to_play": "100"})


def token(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def test_version_1_files_and_links_still_open():
    assert Saved.from_file((FIXTURES / "saved_v1.json").read_bytes()) == SAVED
    assert Saved.from_link((FIXTURES / "link_v1.txt").read_text().strip()) == SAVED
    assert Saved.from_file((FIXTURES / "spot_v1.json").read_bytes()) == Saved(SPOT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_opens_however_it_was_saved(encoding):
    assert Saved.from_file(SAVED.to_file().decode().replace("\n", "\r\n").encode(encoding)) == SAVED


def test_a_full_table_fits_a_short_link_and_a_listed_field_does_not():
    rng = np.random.default_rng(1)
    names = ["".join(map(chr, rng.integers(48, 122, 20))) for _ in range(10)]
    prizes = np.sort(rng.integers(1, 10**8, 30))[::-1] / 100
    table = make_spot(rng.integers(1, 10**8, 10), prizes, names=names, heads=prizes[:10], blinds=level(1, 2, 1))
    link = Saved(table).to_link()
    assert len(link) < 1500
    assert Saved.from_link(link).spot == table
    assert Saved(make_spot([1, 2], others=[{"stack": stack} for stack in rng.random(2000)])).to_link() is None


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (SAVED.to_link()[:-9], "cut short"),
        ("", "damaged"),
        ("not a link é", "damaged"),
        ("A" * 7000, "limit is 6,000"),
        (token(b"[" * 100_000), "nested too deeply"),
        (token(b'{"version": 9, "spot": {}, "later": 1}'), "format version 9"),
        (token(b'{"version": 1, "spot": {}, "setings": {}}'), "unknown key “setings”"),
        (token(b'{"version": 1, "version": 1}'), "appears twice"),
        (token(b'{"version": 1,'), "line 1, column 15"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_links_say_why(link, message):
    with pytest.raises(InputError, match=message):
        Saved.from_link(link)
