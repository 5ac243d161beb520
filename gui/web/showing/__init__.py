"""What one phone is shown, and what its taps do."""
