"""The rater's page: one component, and the routes that it talks to."""
