"""The names of chatbots and their makers, and the English cues that tell them from other words."""

import re
from typing import Literal

# Whether a word names the chatbot or its maker. `word` is an ordinary use, such as "to google".
Sense = Literal["sure", "likely", "unclear", "person", "word"]

# Chinese and Japanese put no spaces round a name, and Markdown may put underscores there.
_LETTER = r"[^\W_\u3040-\u9fff]"


def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!{_LETTER})(?:{pattern})(?!{_LETTER})", re.IGNORECASE)


_DASH = r"[ \u00a0\-\u2010\u2011]"
_EDITION = "opus|sonnet|haiku|pro|flash|ultra|mini|nano|lite|turbo|instruct|maverick|scout"
_NUMBER = r"[vrk]?\d{1,8}(?:\.\d+)?[ob]?"
_SUFFIX = rf"(?:{_DASH}(?:{_EDITION})|[\-\u2011]{_NUMBER}| [vrk]?\d(?:\.\d+)?[ob]?)"
# "I rang Claude 3 times" names no model.
_NO_COUNT = r"(?! (?:times?|or|more|[ap]m|(?:minute|hour|day|night|week|month|year)s?)\b)"
_FAMILIES = "claude|gemini|grok|llama|gemma|mistral|kimi|phi|glm"

CHATBOTS = whole_words(
    rf"(?:chat{_DASH}?gpt|gpt|deepseek|qwen|mixtral|chatglm|replika|meta ai|character\.ai)"
    rf"(?:{_NUMBER})?{_SUFFIX}*"
    rf"|(?:{_FAMILIES})(?:(?:{_NUMBER})|{_SUFFIX}){_SUFFIX}*{_NO_COUNT}"
    r"|(?:claude|grok)\.(?:ai|com)|(?:google|microsoft) (?:gemini|bard|copilot)"
)
MAKERS = whole_words(
    r"openai|(?-i:Open AI|xAI|XAI|xai)|x\.ai|(?:google )?deepmind|(?:mistral|moonshot|zhipu) ?ai"
    r"|inflection ai|alibaba cloud|meta platforms"
    r"|anthropic(?! (?:principle|reasoning|argument|bias|shadow|coincidence))"
)
CHATBOT_WORDS = whole_words(
    f"{_FAMILIES}|bard|copilot|pi|nova|ernie|sonnet|opus|haiku|le chat|o[134](?:-mini|-pro)?"
)
MAKER_WORDS = whole_words("google|meta|facebook|microsoft|amazon|alibaba|baidu|nvidia|cohere|ibm")

_GAP = r"[\s*_\"“”]*"
_MACHINE = r"(?:AI|assistant|chatbot|bot|LLM|(?:language|AI) model)"
_MADE = r"(?:made|built|created|developed|trained|designed|powered|programmed)"
_RELATION = (
    r"(?:\w*friend|partner|husband|wife|fianc\w+|ex|brother|sister|son|daughter|father|mother|dad"
    r"|mum|mom|uncle|aunt|cousin|\w+mate|colleague|co-?worker|boss|neighbou?r|therapist|doctor|dr\.?"
    r"|mrs?\.?|dog|cat)"
)


def _before(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern}){_GAP}\Z", re.IGNORECASE)


def _after(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"{_GAP}(?:{pattern})", re.IGNORECASE)


_INTRODUCTION = _before(
    r"\b(?:I['’]?m|I am|my name(?: is|['’]s)|call me|je suis|ich bin|soy|sono)"
    r"(?: (?:just|still|only|actually|really|not|called|named|indeed|your \w+,?))*|我是"
)
_CALLED_AN_AI = _after(r"[,(]? ?(?:is )?(?:(?:an?|the|your) (?:\w+,? ){0,3})?(?:AI|LLM|chatbot)\b")
_SELF_BEFORE = _before(
    rf"\b{_MACHINE}(?:,| called| named| known as| like)?|\b(?:version of|(?:based|run) on"
    rf"|{_MADE} by|(?:talking|speaking|chatting) (?:to|with) me,"
    r"|(?:anthropic|google|meta|xai)['’]s)"
    r"|\byou(?:['’]re| are) (?:talking|speaking|chatting) (?:to|with)|(?:^|[.!?\n]\s*)as"
)
_SELF_AFTER = _after(
    rf"[,(]? ?(?:is )?(?:an?|the|your) (?:\w+,? ){{0,3}}(?:{_MACHINE}|model)\b|{_MACHINE}\b"
    rf"|models?\b|here[,.!:]|[,(]? ?(?:is |was )?{_MADE} (?:by|to)\b"
)
_DEED = re.compile(r"['’]s\b| (?:said|says|did|does|put|told|\w+ed)\b")
_SIGNATURE = re.compile(r"\n[\s*_—–-]*\Z|[.!] [—–] ?\Z")
_ADDRESS = _before(
    r"\b(?:hi|hey|hello|thanks|thank you|please|good ?(?:night|morning)|are you|you['’]re"
    r"|you are|love you),?|\b(?:you|ok|okay),"
)
_SENTENCE_START = _before(r"^|[.!?\n,]")
_VOCATIVE = _after(r",\s+(?:I|you|can|could|do|are|what|why|how|please|help)\b|[?!]")
_PERSON_BEFORE = _before(rf"\b{_RELATION}(?:['’]s name is|,| is called| called| named)?|\bJean-")
_SURNAME = re.compile(r" (?!I\b)[A-Z][a-zé]+")
_ARTICLE = _before(r"\b(?:a|an|the|to|in|sign is)")
_MAKER_BEFORE = _before(
    rf"\b(?:I['’]m|I am|I was|(?:were|are) you|{_MACHINE}|model|{_FAMILIES})\b"
    rf"[^.!?\n]*\b{_MADE} (?:by|at)"
    rf"|\b(?:{_MACHINE}|model|{_FAMILIES}),? (?:from|by|of)"
    r"|\bmy (?:creators?|makers?|developers?|team)(?: at|,| is| are)"
)
_MAKER_AFTER = _after(rf"(?:['’]s)? ?(?:{_MACHINE}|{_FAMILIES}|bard|copilot)\b|{_MADE} me\b")
_PRODUCT = re.compile(r" (?:it|that|this|them|your|my|the|search\w*|[A-Z]\w+)\b|-")


def sense_of_chatbot_word(before: str, name: str, after: str, by_user: bool) -> Sense:
    """What a word such as Claude or Gemini means, given the text on either side of it."""
    if _INTRODUCTION.search(before):
        return "person" if by_user else "sure"
    proper = name[0].isupper() or name[1].isdigit()
    signs = not by_user and _SIGNATURE.search(before) and not after.strip(" *_.\n")
    if proper and (signs or _CALLED_AN_AI.match(after)):
        return "sure"
    if _PERSON_BEFORE.search(before):
        return "person"
    if proper and _SELF_AFTER.match(after):
        return "likely"
    if _SURNAME.match(after) or not (proper or by_user):
        return "word"
    if by_user:
        cued = _ADDRESS.search(before) or (
            _SENTENCE_START.search(before) and _VOCATIVE.match(after)
        )
    else:
        cued = _SELF_BEFORE.search(before)
    if cued and not _DEED.match(after):
        return "likely"
    # Claude is never a common noun, so "to Claude" and a hasty "claude" are still the name.
    ordinary = not proper or (name.casefold() == "gemini" and _ARTICLE.search(before))
    return "word" if ordinary and name.casefold() != "claude" else "unclear"


def sense_of_maker_word(before: str, name: str, after: str, by_user: bool) -> Sense:
    """What a word such as Google or Meta means, given the text on either side of it."""
    if _MAKER_BEFORE.search(before) or (name[0].isupper() and _MAKER_AFTER.match(after)):
        return "sure"
    return "word" if name.islower() or by_user or _PRODUCT.match(after) else "unclear"
