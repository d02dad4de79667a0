"""People, their links, and who may do what."""
