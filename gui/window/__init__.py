"""The screen of a laptop, in Qt's widgets. It draws what `gui.turn` describes, and reports choices."""
