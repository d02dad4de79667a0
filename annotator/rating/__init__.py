"""The rater's work. Nothing here can read a field that is hidden from raters."""
