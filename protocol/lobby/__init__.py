"""From the first call until everyone holds the opening."""
