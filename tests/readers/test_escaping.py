import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.readers import cells
from annotator.readers.escaping import escape_cell, unescape_cell

AWKWARD = st.lists(st.sampled_from([*"'=+-@\t\r\n a", "NA", "#N/A", "2E+9"])).map("".join)


@settings(max_examples=300)
@given(AWKWARD)
def test_guarded_text_comes_back_unchanged(text):
    guarded = escape_cell(text)
    assert unescape_cell(guarded) == text
    assert not guarded.lstrip().startswith(tuple("=+-@"))
    if text.strip():
        assert cells.text(guarded) == text


@pytest.mark.parametrize("text", ["007", "'Tis so", "a=b", "NAN", "20241031145103738386"])
def test_ordinary_text_is_left_alone(text):
    assert escape_cell(text) == unescape_cell(text) == text
