"""Tables, migrations and shared queries."""
