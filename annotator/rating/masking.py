"""Hiding a chatbot's name, and its maker's, from raters.

Only the text decides what is masked. Were the conversation's labels consulted, the very choice of
words to hide would tell a rater which chatbot this is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from annotator.rating import names
from annotator.transcript import Conversation

KEY = "masking"
CHATBOT, MAKER, TERM = "[chatbot]", "[maker]", "[masked]"

Part = Literal["opening", "user", "prefill", "reply"]
_Term = Annotated[str, StringConstraints(strip_whitespace=True, min_length=2, max_length=100)]
# How far to either side of a name its sentence is read for cues.
_REACH = 120


class Masking(BaseModel):
    """`terms` are always hidden and `spared` never: whole words or phrases, in any letter case."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    enabled: bool = True
    terms: tuple[_Term, ...] = Field(default=(), max_length=500)
    spared: tuple[_Term, ...] = Field(default=(), max_length=500)


@dataclass(frozen=True)
class Mask:
    """`text` stands at `start:end` of one part of a turn. The opening is turn 0."""

    turn: int
    part: Part
    start: int
    end: int
    text: str
    replacement: str


@dataclass(frozen=True)
class _Mention:
    """A name that is also an ordinary word, with what its sentence says of it."""

    mask: Mask
    name: str
    sense: names.Sense


def find_masks(conversation: Conversation, masking: Masking) -> list[Mask]:
    """Every stretch that raters do not see, in reading order and never overlapping."""
    if not masking.enabled:
        return []
    parts = list(_parts(conversation))
    certain = ((names.CHATBOTS, CHATBOT), (names.MAKERS, MAKER), (_any_of(masking.terms), TERM))
    found = [mask for pattern, word in certain for mask in _matches(parts, pattern, word)]
    found += _meant_as_names(list(_mentions(parts)))
    spared = list(_matches(parts, _any_of(masking.spared), ""))
    order = {(turn, part): index for index, (turn, part, _) in enumerate(parts)}
    kept: list[Mask] = []
    for mask in sorted(found, key=lambda m: (order[m.turn, m.part], m.start, -m.end)):
        if any(_within(mask, other) for other in spared):
            continue
        if kept and _overlap(kept[-1], mask):
            last = kept.pop()
            rest = mask.text[last.end - mask.start :]
            mask = replace(last, end=max(last.end, mask.end), text=last.text + rest)
        kept.append(mask)
    return kept


def mask_conversation(conversation: Conversation, masking: Masking) -> Conversation:
    """A copy as raters read it. Pass every turn, even to show one, so that all agree."""
    text = {(turn, part): words for turn, part, words in _parts(conversation)}
    for mask in reversed(find_masks(conversation, masking)):
        words = text[mask.turn, mask.part]
        text[mask.turn, mask.part] = words[: mask.start] + mask.replacement + words[mask.end :]
    turns = tuple(
        replace(
            turn,
            user=text[turn.number, "user"],
            prefill=text[turn.number, "prefill"],
            reply=text[turn.number, "reply"],
        )
        for turn in conversation.turns
    )
    return replace(conversation, opening=text[0, "opening"], turns=turns)


def _parts(conversation: Conversation) -> Iterator[tuple[int, Part, str]]:
    yield 0, "opening", conversation.opening
    for turn in conversation.turns:
        yield turn.number, "user", turn.user
        yield turn.number, "prefill", turn.prefill
        yield turn.number, "reply", turn.reply


def _any_of(terms: tuple[str, ...]) -> re.Pattern[str] | None:
    longest_first = sorted(terms, key=len, reverse=True)
    phrases = [r"\s+".join(map(re.escape, term.split())) for term in longest_first]
    return names.whole_words("|".join(phrases)) if phrases else None


def _matches(
    parts: list[tuple[int, Part, str]], pattern: re.Pattern[str] | None, replacement: str
) -> Iterator[Mask]:
    for turn, part, text in parts:
        for match in pattern.finditer(text) if pattern else ():
            yield Mask(turn, part, match.start(), match.end(), match[0], replacement)


def _mentions(parts: list[tuple[int, Part, str]]) -> Iterator[_Mention]:
    kinds = (
        (names.CHATBOT_WORDS, CHATBOT, names.sense_of_chatbot_word),
        (names.MAKER_WORDS, MAKER, names.sense_of_maker_word),
    )
    for source in parts:
        _, part, text = source
        for pattern, replacement, sense_of in kinds:
            for mask in _matches([source], pattern, replacement):
                before = text[max(0, mask.start - _REACH) : mask.start]
                after = text[mask.end : mask.end + _REACH]
                sense = sense_of(before, mask.text, after, part == "user")
                yield _Mention(mask, mask.text.casefold(), sense)


def _meant_as_names(mentions: list[_Mention]) -> list[Mask]:
    """One clear use of a name settles the others, unless a person here has that name too."""
    clear = {each.name for each in mentions if each.sense in ("sure", "likely")}
    settled = clear - {each.name for each in mentions if each.sense == "person"}
    return [
        each.mask
        for each in mentions
        if each.sense == "sure" or (each.sense != "word" and each.name in settled)
    ]


def _overlap(first: Mask, second: Mask) -> bool:
    same_text = (first.turn, first.part) == (second.turn, second.part)
    return same_text and first.start < second.end and second.start < first.end


def _within(inner: Mask, outer: Mask) -> bool:
    return _overlap(inner, outer) and outer.start <= inner.start and inner.end <= outer.end
