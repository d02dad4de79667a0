"""The bundle, the report and the charts that it shares with the pages."""
