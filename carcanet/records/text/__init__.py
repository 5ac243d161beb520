"""Games as text, to read, paste and edit. docs/text-games.md has the format."""
