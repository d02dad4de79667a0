"""New conversations from simulated users, through inspect-petri."""
