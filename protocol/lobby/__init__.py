"""From the first knock until everyone holds the opening."""
