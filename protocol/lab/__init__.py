"""Tools that find out why two peers of any game disagree. `python -m protocol` is their command line."""
