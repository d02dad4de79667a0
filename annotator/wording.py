"""Wording that messages in every layer need."""


def counted(count: int, noun: str) -> str:
    """Such as "1 rater" or "1,200 ratings"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
