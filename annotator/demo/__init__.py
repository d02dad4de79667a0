"""A small model-written study, so that every page has something to show."""
