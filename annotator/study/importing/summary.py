"""What an import brought in, found already there, and left out."""

from collections.abc import Mapping
from dataclasses import dataclass

from annotator.readers.notes import listed

_NOUNS = {
    "conversations": ("conversation", "conversations"),
    "turns": ("turn", "turns"),
    "conversations_without_text": ("conversation without text", "conversations without text"),
    "labels": ("label", "labels"),
    "judge_scores": ("judge score", "judge scores"),
    "ratings": ("rating", "ratings"),
    "seeds": ("seeded item", "seeded items"),
    "measures": ("measured value", "measured values"),
}


@dataclass(frozen=True)
class ImportSummary:
    """Counts are by kind of record, and zeros are absent."""

    added: Mapping[str, int]
    unchanged: Mapping[str, int]
    judges: tuple[str, ...]
    raters: tuple[str, ...]
    notes: tuple[str, ...]

    def lines(self, verb: str = "Imported") -> list[str]:
        lines = [f"{verb} {_tally(self.added)}." if self.added else "Nothing new to import."]
        return lines + self.context() + list(self.notes)

    def context(self) -> list[str]:
        facts = {
            "Already in the study": _tally(self.unchanged),
            "Judges": listed(self.judges),
            "Raters": listed(self.raters),
        }
        return [f"{title}: {text}." for title, text in facts.items() if text]


def noun(kind: str, count: int) -> str:
    return _NOUNS[kind][count != 1]


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {noun(kind, count)}" for kind, count in counts.items())
