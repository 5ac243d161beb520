"""The illustrated rules. Each picture is a few turns, played on the real engine."""
