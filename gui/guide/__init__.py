"""The guided first game: a short real game against a tutor, with every tile dictated."""
