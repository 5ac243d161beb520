"""What has happened in a game, in words and numbers. No Qt."""
