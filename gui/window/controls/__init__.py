"""What every screen is built of: plain widgets, the theme, and the guard against stray input."""
