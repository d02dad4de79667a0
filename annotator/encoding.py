"""Bytes to text, for every file that a person may have saved."""

import math

import charset_normalizer

from annotator.errors import InputError

# Offered more code pages, the library reads a few Western accents as Central European or Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251"]


def decode(content: bytes, source: str) -> str:
    """Valid UTF-8 is always read as UTF-8. UTF-16 needs its byte-order mark."""
    matches = charset_normalizer.from_bytes(
        content,
        chunk_size=128,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    best = min(
        matches,
        key=lambda match: (match.encoding != "utf_8", match.chaos, match.encoding != "cp1252"),
        default=None,
    )
    if best is None or "\0" in str(best):
        raise InputError(f"{source}: this is not a text file. If it should be, save it as UTF-8.")
    return str(best)
