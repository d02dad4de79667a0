"""Changing a judge and finding out whether that helped."""
