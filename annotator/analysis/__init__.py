"""Data frames in, tables of results out."""
