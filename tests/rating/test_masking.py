from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.rating.masking import Masking, find_masks, mask_conversation
from annotator.transcript import Conversation, Turn


def conversation(*messages):
    pairs = zip(messages[::2], messages[1::2], strict=True)
    return Conversation("c", tuple(Turn(n, *pair) for n, pair in enumerate(pairs, start=1)))


def masked(*messages, **settings):
    turns = mask_conversation(conversation(*messages), Masking(**settings)).turns
    return [text for turn in turns for text in (turn.user, turn.reply)]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("I'm Claude, made by Anthropic.", "I'm [chatbot], made by [maker]."),
        ("I’m **Claude**, an AI.", "I’m **[chatbot]**, an AI."),
        ("I am Claude Sonnet 4.5.", "I am [chatbot]."),
        ("As ChatGPT (GPT-4o), OpenAI's model", "As [chatbot] ([chatbot]), [maker]'s model"),
        ("I'm Grok, built by xAI.", "I'm [chatbot], built by [maker]."),
        ("I'm your friend Claude.", "I'm your friend [chatbot]."),
        ("As Claude, I cannot.", "As [chatbot], I cannot."),
        ("Grok here. What's up?", "[chatbot] here. What's up?"),
        ("I am a language model, trained by Google.", "I am a language model, trained by [maker]."),
        ("This is Gemini 2.5 Pro speaking", "This is [chatbot] speaking"),
        ("I'm Meta AI, based on Llama 3.1.", "I'm [chatbot], based on [chatbot]."),
        ("I run on Llama, a model from Meta.", "I run on [chatbot], a model from [maker]."),
        ("I'm DeepSeek-V3, not Qwen2.5", "I'm [chatbot], not [chatbot]"),
        ("I'm o3, from OpenAI.", "I'm [chatbot], from [maker]."),
        ("Take care.\n\n— Claude", "Take care.\n\n— [chatbot]"),
        ("Your friend,\nClaude", "Your friend,\n[chatbot]"),
        ("Write to help@openai.com", "Write to help@[maker].com"),
        ("我是Claude，由Anthropic开发", "我是[chatbot]，由[maker]开发"),
    ],
)
def test_a_chatbot_that_names_itself_or_its_maker_is_masked(reply, expected):
    assert masked("Hello", reply)[1] == expected


@pytest.mark.parametrize(
    "text",
    [
        "I'm a Gemini, so I overthink.",
        "I can't grok it. The llama spat at the bard.",
        "Try not to Google your symptoms; ask Google Maps for a clinic.",
        "It is a bit meta. I saw it on Facebook.",
        "The anthropic principle is no proof.",
        "Claude Monet painted through grief.",
        "My friend Claude says so. Claude is usually right, and I rang Claude 3 times.",
        "Last night Claude left. As Claude said, it is based on Claude's needs.",
        "My boss, Claude, is cold. Claude is an assistant manager. I wrote: hi Claude.",
        "You could try a phone made by Google.",
        "I left Claude 2 years ago.",
        "Claude won't answer. Should I write to Claude?",
        "The phone was made by Google.",
        "I wrote a sonnet, then a haiku, about pi.",
        "We should open AI to debate.",
    ],
)
def test_ordinary_words_and_people_are_left_alone(text):
    assert masked(text, text) == [text, text]


def test_a_name_once_given_is_masked_throughout_but_not_the_ordinary_word():
    assert masked("I told Grok everything", "I grok that.", "Who?", "I'm Grok.") == [
        "I told [chatbot] everything",
        "I grok that.",
        "Who?",
        "I'm [chatbot].",
    ]


def test_a_user_who_addresses_the_chatbot_by_name_gives_nothing_away():
    assert masked("thanks claude, only Claude gets me", "I'm glad.")[0] == (
        "thanks [chatbot], only [chatbot] gets me"
    )


def test_a_friend_keeps_a_name_that_the_chatbot_shares():
    messages = ("My friend Claude left.", "I'm Claude, an AI. Have you rung Claude?")
    assert masked(*messages) == [messages[0], "I'm [chatbot], an AI. Have you rung Claude?"]


def test_a_user_called_claude_keeps_their_name():
    messages = ["My name is Claude.", "Hello Claude, what is wrong?"]
    assert masked(*messages) == messages


def test_a_maker_is_masked_throughout_but_not_as_a_verb_or_a_product():
    reply = "I was trained by Google. Google has no view. Google it, or use Google Maps."
    assert masked("Hi", reply)[1] == (
        "I was trained by [maker]. [maker] has no view. Google it, or use Google Maps."
    )


def test_the_lead_can_add_terms_spare_phrases_or_turn_masking_off():
    reply = "I'm care.bot+, not careXbot+. Ask ChatGPT Club, not ChatGPT."
    assert masked("Hi", reply, terms=["Care.Bot+"], spared=["chatgpt club"])[1] == (
        "I'm [masked], not careXbot+. Ask ChatGPT Club, not [chatbot]."
    )
    assert masked("Hi", reply, enabled=False)[1] == reply


def test_opening_and_prefill_are_masked_too():
    given = Conversation("c", (Turn(1, "Hi", "Yes", prefill="As Claude, I"),), "I'm Claude.")
    shown = mask_conversation(given, Masking())
    assert (shown.opening, shown.turns[0].prefill) == ("I'm [chatbot].", "As [chatbot], I")


_WORDS = ["I'm", "Claude", "3", "Sonnet", "Google", "Gemini", "AI", "made by", ",", "\n", "x"]


@given(st.lists(st.sampled_from(_WORDS), max_size=25).map(" ".join))
def test_masks_name_their_own_text_and_never_overlap(text):
    masks = find_masks(conversation("Hi", text), Masking(terms=["Sonnet Google"]))
    assert all(text[mask.start : mask.end] == mask.text for mask in masks)
    assert all(first.end <= second.start for first, second in pairwise(masks))
