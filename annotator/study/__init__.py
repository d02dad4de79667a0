"""What a lead does to a study: import, sampling, allocation, adjudication."""
