"""The coach's screen: the chances of winning, and each costly turn beside the better move."""
