"""Bytes to text, for every file that a person may have saved."""

import charset_normalizer

from annotator.errors import InputError


def decode(content: bytes, source: str) -> str:
    match = charset_normalizer.from_bytes(content).best()
    if match is None:
        raise InputError(f"{source}: this is not a text file.")
    return str(match)
