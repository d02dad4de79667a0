"""A conversation shown so that one of its turns is in view."""

import streamlit as st

from annotator.transcript import WHOLE, Conversation
from annotator.web.display import show_turns


def show_transcript(conversation: Conversation, turn: int) -> None:
    """Turns before and after `turn` are folded away; `WHOLE` shows them all."""
    if not conversation.turns:
        st.info("The study has no turns for this conversation.")
    elif turn == WHOLE:
        show_turns(conversation.turns, opening=conversation.opening)
    else:
        earlier, later = conversation.turns[: turn - 1], conversation.turns[turn:]
        if earlier or conversation.opening:
            with st.expander("Earlier in the conversation"):
                show_turns(earlier, opening=conversation.opening)
        show_turns(conversation.turns[turn - 1 : turn], current=turn)
        if later:
            with st.expander("Later in the conversation"):
                show_turns(later)
