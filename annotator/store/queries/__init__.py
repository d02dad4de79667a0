"""Look-ups that see hidden fields. The rater's side may not import them."""
