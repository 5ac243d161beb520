"""All that goes wrong. A fault is a function of the room and one machine in it, and `storm` deals them."""
