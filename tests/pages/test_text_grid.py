import pandas as pd

from pages.ui.kit.text_grid import edited


def test_edits_deletions_and_additions_apply_together():
    start = pd.DataFrame([("a", "1"), ("b", "2"), ("c", "3"), ("d", "4")], columns=["name", "stack"], dtype=object)
    edits = {
        "edited_rows": {2: {"stack": "1.500,50"}, 3: {"name": None, "stack": None}},
        "deleted_rows": [0],
        "added_rows": [{}, {"stack": "5k"}],
    }
    assert edited(start, edits) == (("b", "2"), ("c", "1.500,50"), ("", "5k"))
    assert start.iloc[2, 1] == "3"
