"""The pages that run judges and calibrate them."""
