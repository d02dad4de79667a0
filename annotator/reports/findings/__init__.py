"""The findings as sections, which the report and the pages both show."""
