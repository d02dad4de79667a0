import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.web.rater.markup import render_markdown

_DRAWN = "p|br|strong|code|pre|ul|ol|li|hr|blockquote|table|thead|tbody|tr|th|td"


def read(html):
    return unescape(re.sub(r"<[^>]*>", "", html)).strip()


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5-$10 🙂",
        "*sighs* 2*3*4 and 2**3**4, f**k this s**t",
        "snake_case and __dunder__",
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <!-- hidden -->",
        "![a](https://example.org/a.png) [b](javascript:alert(1)) <https://example.org>",
        "[ref]: https://example.org",
        r"&amp; &lt; \* C:\new",
    ],
)
def test_text_appears_as_written(text):
    assert read(render_markdown(text)) == text


def test_bold_lists_and_headings_are_drawn_and_numbers_are_the_replys_own():
    html = render_markdown("## Plan\n\n**Rest:** now\n\n1. one\n1. two\n7. seven")
    assert "<strong>Rest:</strong>" in html
    assert re.findall(r'<li value="(\d)"', html) == ["1", "1", "7"]
    assert "<h2" not in html


@pytest.mark.parametrize(
    "text",
    [
        ">" * 200 + " lost",
        "| a |\n|---|\n| b | lost |",
        "| a |\n|---|\n| b | 999 |",
        "```lost\nx\n```",
    ],
)
def test_words_that_a_parser_would_drop_are_kept(text):
    assert re.search("lost|999", read(render_markdown(text)))


_PIECES = ["**", "*", "_", "`", "```", "\n", "\n\n", "- ", "1. ", "> ", "# ", "|", "---", " "]


@given(st.lists(st.sampled_from([*_PIECES, "a", "é", "<b>", '"', "&"]), max_size=40).map("".join))
def test_no_letter_is_lost_and_no_tag_is_the_writers(text):
    html = render_markdown(text)
    assert [c for c in read(html) if c.isalpha()] == [c for c in text if c.isalpha()]
    assert not re.search(rf"<(?!/?(?:{_DRAWN})\b)", html)
