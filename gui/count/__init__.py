"""The final count, as a show."""
