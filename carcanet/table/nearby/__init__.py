"""Finding games on the network, and finding out why that fails."""
