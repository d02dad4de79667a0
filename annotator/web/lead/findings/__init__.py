"""The lead's pages of findings."""
