"""The guided game: its lessons, and how far the learner has come. No Qt."""
