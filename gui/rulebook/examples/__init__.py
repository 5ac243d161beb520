"""The worked examples: a module for the base game and for each expansion, named after it, with `EXAMPLES`."""
