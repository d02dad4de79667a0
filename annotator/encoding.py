"""Bytes to text, for every file that a person may have saved."""

import math

import charset_normalizer

from annotator.errors import InputError


def decode(content: bytes, source: str) -> str:
    """UTF-8, UTF-16 with its byte-order mark, or else Windows-1252."""
    # Left to judge by looks, the library reads a UTF-8 "£5" as "Â£5", and a few Western accents as
    # another alphabet. With a sample of one byte, what counts is which encoding fits the whole.
    best = charset_normalizer.from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        preemptive_behaviour=False,
    ).best()
    if best is None or "\0" in str(best):
        raise InputError(f"{source}: this is not a text file. If it should be, save it as UTF-8.")
    return str(best)
