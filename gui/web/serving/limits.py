"""What a browser may ask of us. Each is far above what the page needs."""

# A browser opens up to seven. Under the 256 files that macOS allows a program, with room for the game's own.
MAX_CONNECTIONS = 160
MAX_CONNECTIONS_FROM_ONE_ADDRESS = 48
# Of a request's first line and headers. No request has a body.
MAX_REQUEST_BYTES = 8 * 1024
# For a whole request to arrive, or a socket's first message. An idle connection is closed after as long.
REQUEST_SECONDS = 10.0
# From one address. The largest board has about 300 pictures, at up to five sizes.
REQUEST_BURST, REQUESTS_PER_SECOND = 3000, 200
# The longest message from the page has a name in it.
MAX_MESSAGE_BYTES = 2 * 1024
MESSAGE_BURST, MESSAGES_PER_SECOND = 200, 30
# Frames that are no message, such as pings, count against this too.
SOCKET_BYTE_BURST, SOCKET_BYTES_PER_SECOND = 64 * 1024, 8 * 1024
# We say something this often, and the page answers. A dark phone's socket can die with no other sign.
BEAT_SECONDS = 4.0
SILENCE_SECONDS = 20.0
# For a browser to take an answer, and for it to take the last words of a connection.
SEND_SECONDS = 20.0
FAREWELL_SECONDS = 0.5
