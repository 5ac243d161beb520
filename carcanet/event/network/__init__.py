"""What an event's computers tell each other, over the protocol's private links. No I/O."""
