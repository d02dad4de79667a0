"""What the pages that call a model share: their fields, and asking before spending."""

import streamlit as st

from annotator.accounts.actors import Actor
from annotator.calibration.launching import launch_job
from annotator.errors import InputError
from annotator.judging.budget import Limits
from annotator.judging.endpoints import PROVIDERS
from annotator.judging.plans import Plan
from annotator.judging.validation import from_options
from annotator.store.database import Database
from annotator.web.display import attempt, done, plain

MODEL_EXAMPLE = "anthropic/claude-sonnet-4-5"


def model_fields(key: str, label: str = "Model", *, optional: bool = False) -> tuple[str, str]:
    """The model, and a server's address or ""."""
    left, right = st.columns(2)
    model = left.text_input(
        label,
        key=f"{key}-model",
        placeholder="The judge’s own" if optional else MODEL_EXAMPLE,
        help=f"Provider, slash, model. The providers are {', '.join(PROVIDERS)}; write "
        "local/MODEL for a server of your own. Keys are read from this server’s environment.",
    )
    address = right.text_input(
        "Address, for a server of your own",
        key=f"{key}-address",
        placeholder="http://127.0.0.1:8080/v1",
        help="Any server that speaks OpenAI’s protocol.",
    )
    return model.strip(), address.strip()


def check_address(model: str, address: str) -> None:
    """A page never sends a provider's key, which is the operator's, to an address typed on it."""
    if address and model.partition("/")[0].lower() in PROVIDERS:
        raise InputError("For a server of your own, name the model as local/MODEL.")


def limit_fields(key: str, calls: int | None = None) -> Limits:
    first, second, third = st.columns(3)
    return from_options(
        Limits,
        max_calls=first.number_input(
            "Most calls", 1, value=calls, step=50, placeholder="No cap", key=f"{key}-calls"
        ),
        max_spend=second.number_input(
            "Most spend, US$", 0.0, value=None, step=1.0, placeholder="No cap", key=f"{key}-spend"
        ),
        concurrency=third.number_input("Calls at once", 1, 256, 8, key=f"{key}-lanes"),
    )


def offer(db: Database, actor: Actor, plan: Plan) -> None:
    if plan.calls:
        _ask(db, actor, plan)
    else:
        st.info("There is nothing left to do, so nothing needs sending.")


@st.dialog("Before anything is sent")
def _ask(db: Database, actor: Actor, plan: Plan) -> None:
    *estimate, destination = plan.lines()
    for line in estimate:
        st.write(plain(line))
    st.warning(plain(destination), icon=":material/outbound:")
    with attempt():
        plan.check_keys()
        if st.button("Send and start", type="primary"):
            launch_job(db, actor, plan)
            done("Started. It carries on if you leave this page.")
