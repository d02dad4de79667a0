"""The study lead's pages."""
