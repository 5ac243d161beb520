"""The window: it draws a table and turns clicks into moves. No rules, no sockets."""
