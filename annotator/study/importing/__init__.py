"""Bringing records into a study, or straight into an analysis."""
