import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from annotator.encoding import decode
from annotator.errors import InputError

TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))


@settings(max_examples=500)
@given(TEXT, st.sampled_from([1, 300]))
@example("é", 1)
@example("£5", 1)
@example("→ next", 1)
@example("+/v8 a+AGE-", 1)
@example("# coding: cp1252\nZoë", 1)
@example("\x1b[0m 😀😀 ±½", 1)
def test_valid_utf8_is_never_misread(text, times):
    assert decode((text * times).encode("utf-8"), "file") == text * times


@given(TEXT.filter(bool), st.sampled_from(["utf-8", "utf-16-le", "utf-16-be"]))
def test_a_byte_order_mark_names_the_encoding_and_is_dropped(text, encoding):
    assert decode(f"\ufeff{text}".encode(encoding), "file") == text


@pytest.mark.parametrize(
    "text",
    [
        "é",
        "Zoë,1",
        "±½ mg",
        "rater\nMüller\nSøren\nFrançois\nÅsa Öberg\nÉloïse",
        "I’m tired — £5, “really”",
    ],
)
def test_windows_1252_is_read(text):
    assert decode(text.encode("cp1252"), "file") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_decides(encoding):
    text = "c1,7\n" * 100_000 + "Zoë"
    assert decode(text.encode(encoding), "file") == text


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0", "id,score".encode("utf-16-le")])
def test_what_is_not_marked_text_is_refused_by_name(content):
    with pytest.raises(InputError, match="picture: this is not a text file"):
        decode(content, "picture")
