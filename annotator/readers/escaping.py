"""Keeping text as text in a spreadsheet, reversibly."""

import re

# What R and Excel write for no value. A reader takes these as empty unless they are guarded.
NO_TEXT = ("NA", "#N/A")
# What a spreadsheet makes of a long id.
ROUNDED_NUMBER = r"\d(?:[.,]\d+)?[Ee]\+\d+"

_NEEDS_GUARD = re.compile(
    rf"'*+[\t\r]|['\s]*+(?:[=+\-@]|(?:{'|'.join(NO_TEXT)}|{ROUNDED_NUMBER})\s*\Z)"
)


def escape_cell(text: str) -> str:
    """Put an apostrophe before text that would be taken for a formula or a missing value.

    For text columns only: a negative number in a numeric column needs no guard.
    """
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unescape_cell(text: str) -> str:
    """The inverse of `escape_cell`."""
    return text[1:] if text.startswith("'") and _NEEDS_GUARD.match(text, 1) else text
