"""Finding the turn that a row means when it gives an exchange instead of a number."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from annotator.readers.notes import Notes
from annotator.readers.records import NO_EXCHANGE, Exchange
from annotator.study.importing.checking import Frames
from annotator.transcript import Conversation

Item = tuple[str, int]


def place_exchanges(
    exchanges: Sequence[Exchange],
    conversations: Mapping[str, Conversation],
    keys: Mapping[str, Item],
    notes: Notes,
) -> list[Item | None]:
    """Each exchange's conversation and turn, or None where that cannot be told.

    Text decides first. Then comes rank by position, but only where the exchanges are as many as
    the turns, since one missing file would shift the rest. `conversations` holds those that have
    a transcript; the others go by their stated turns, else by rank. `keys` names turns by their
    outside keys.
    """
    by_conversation: dict[str, dict[Exchange, None]] = defaultdict(dict)
    for exchange in exchanges:
        by_conversation[exchange.conversation_id][exchange] = None
    placed: dict[Exchange, Item] = {}
    for conversation_id, found in by_conversation.items():
        if conversation := conversations.get(conversation_id):
            numbers = _by_text(list(found), conversation, notes)
        else:
            numbers = _without_transcript(list(found), notes)
        placed |= {exchange: (conversation_id, turn) for exchange, turn in numbers.items()}
    known = {**keys, **{each.key: item for each, item in placed.items() if each.key}}
    alone = [
        each.conversation_id
        for each in placed
        if each == Exchange(each.conversation_id) and each.conversation_id not in known
    ]
    notes.add("Items taken as a conversation each, as nothing says where they belong", len(alone))
    return [
        # In the table of human ratings, a turn's key stands where the conversation's id would.
        known.get(each.conversation_id) or placed.get(each) or known.get(each.key)
        for each in exchanges
    ]


def with_items(
    frames: Frames, exchanges: Sequence[Exchange], items: Sequence[Item | None], notes: Notes
) -> Frames:
    """Give scores their turns, and labels that came with a turn's key their conversation."""
    pairs = zip(exchanges, items, strict=True)
    owners = {exchange.conversation_id: item[0] for exchange, item in pairs if item}
    ids = frames["labels"]["conversation_id"]
    placed = {name: _with_turns(frames[name], items, notes) for name in ("judge_scores", "ratings")}
    placed["labels"] = frames["labels"].assign(
        conversation_id=ids.map(lambda key: owners.get(key, key)).astype("str")
    )
    return frames | placed


def _with_turns(frame: pd.DataFrame, items: Sequence[Item | None], notes: Notes) -> pd.DataFrame:
    waiting = frame["exchange"] != NO_EXCHANGE
    if not waiting.any():
        return frame
    found = pd.DataFrame([item or ("", 0) for item in items], columns=["conversation_id", "turn"])
    found = found.iloc[frame["exchange"].clip(lower=0)].set_axis(frame.index)
    lost = waiting & (found["turn"] == 0)
    notes.add(
        "Scores left out because their exchange matches no turn of its transcript",
        lost.sum(),
        frame["source"][lost],
    )
    placed = {name: frame[name].mask(waiting, found[name]) for name in found.columns}
    return frame.assign(**placed)[~lost]


def _without_transcript(exchanges: Sequence[Exchange], notes: Notes) -> dict[Exchange, int]:
    ranks = _ranks(exchanges)
    stated = {ranks[each]: each.turn for each in exchanges if each.turn}
    if len(set(stated.values())) == max(ranks.values()):
        return {each: stated[rank] for each, rank in ranks.items()}
    if any(each.position or each.reply for each in exchanges):
        reason = "Conversations whose turns are numbered by order, having no transcript"
        notes.add(reason, 1, [exchanges[0].conversation_id])
    return ranks


def _ranks(exchanges: Sequence[Exchange]) -> dict[Exchange, int]:
    """Exchanges that have no position are told apart by their text, in the order they came."""
    marks = {e: (e.position, "" if e.position else _flat(e.user + e.reply)) for e in exchanges}
    order = sorted(dict.fromkeys(marks.values()), key=lambda mark: mark[0])
    rank = {mark: number for number, mark in enumerate(order, 1)}
    return {exchange: rank[mark] for exchange, mark in marks.items()}


def _by_text(
    exchanges: Sequence[Exchange], conversation: Conversation, notes: Notes
) -> dict[Exchange, int]:
    ranks = _ranks(exchanges)
    complete = max(ranks.values()) == len(conversation.turns)
    turns_saying = defaultdict(list)
    for turn in conversation.turns:
        turns_saying[_flat(turn.user), _flat(turn.reply)].append(turn.number)
    ranks_saying = defaultdict(set)
    texts = {each: (_flat(each.user), _flat(each.reply)) for each in exchanges}
    for exchange, text in texts.items():
        ranks_saying[text].add(ranks[exchange])
    numbers = {}
    for exchange, text in texts.items():
        candidates, rivals = turns_saying.get(text, []), sorted(ranks_saying[text])
        # A conversation can repeat itself word for word; then order decides among the repeats.
        if len(candidates) == len(rivals):
            numbers[exchange] = candidates[rivals.index(ranks[exchange])]
    moved = sum(complete and turn != ranks[each] for each, turn in numbers.items())
    notes.add("Turns placed by their text where their order disagreed", moved, [conversation.id])
    if complete:
        taken = {turn for each, turn in numbers.items() if turn != ranks[each]}
        rest = {e: rank for e, rank in ranks.items() if e not in numbers and rank not in taken}
        notes.add(
            "Turns placed by their order because their text differs from the transcript's",
            sum(bool(exchange.reply) for exchange in rest),
            [conversation.id],
        )
        numbers |= rest
    return numbers


def _flat(text: str) -> str:
    return "".join(text.split())
