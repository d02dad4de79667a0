"""Where a model lives, and the key that opens it."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from annotator.errors import InputError

# Provider: (its address, the variable that overrides that, the variable that holds its key)
PROVIDERS = {
    "anthropic": ("https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    "openai": ("https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_BASE_URL", "OPENROUTER_API_KEY"),
}
# For any other server, so that a provider's key is never sent to one by accident.
OTHER_KEY = "ANNOTATOR_API_KEY"


@dataclass(frozen=True)
class Endpoint:
    """Holds no secret, so it is safe to store and to show."""

    provider: str
    model_name: str
    base_url: str

    @property
    def model(self) -> str:
        return f"{self.provider}/{self.model_name}"

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc

    @property
    def key_variable(self) -> str:
        return PROVIDERS[self.provider][2] if self.provider in PROVIDERS else OTHER_KEY

    def read_key(self) -> str:
        """From the environment. Only a provider's own address is sure to need one."""
        key = os.environ.get(self.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{self.key_variable} holds characters that no key has. Set it again.")
        if not key and any(self.base_url == address for address, _, _ in PROVIDERS.values()):
            raise InputError(
                f"There is no key for {self.host}. Set {self.key_variable} in the environment "
                "that annotator is started from."
            )
        # The SDKs go looking for other credentials when given none.
        return key or "no-key"


def find_endpoint(model: str, base_url: str = "") -> Endpoint:
    provider, model_name = split_model(model)
    if not base_url and provider not in PROVIDERS:
        raise InputError(
            f"The model {provider}/{model_name} cannot be called, as it has no address. Name a "
            f"model from {', '.join(PROVIDERS)}, or give the address of a server that speaks "
            "OpenAI's protocol (--base-url)."
        )
    if not base_url:
        address, variable, _ = PROVIDERS[provider]
        base_url = os.environ.get(variable) or address
    return Endpoint(provider, model_name, checked_address(base_url))


def split_model(model: str) -> tuple[str, str]:
    provider, _, model_name = model.strip().partition("/")
    if not (provider and model_name):
        raise InputError(
            f"Name the model as PROVIDER/MODEL, such as anthropic/claude-sonnet-4-5, not '{model}'."
        )
    return provider.lower(), model_name


def checked_address(address: str) -> str:
    """A refused address is never repeated in the message, because it may hold a password."""
    address = address.strip().rstrip("/")
    if any(mark in address for mark in "@?#"):
        raise InputError(
            "A model server's address may hold no user name, password or query, because it is "
            f"stored. Put the key in the environment ({OTHER_KEY} for a server of your own)."
        )
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not address.isprintable() or " " in address:
        raise InputError("A model server's address looks like http://127.0.0.1:8080/v1.")
    return address
