"""Check an LLM judge's risk scores against blinded clinicians."""

__version__ = "0.1.0"
