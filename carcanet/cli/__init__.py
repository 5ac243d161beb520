"""The `carcanet` command."""

import sys
from collections.abc import Sequence
from contextlib import suppress

# What a shell reports for a process ended by SIGINT or SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        # Imported here, so that Ctrl-C during start-up gives no traceback either.
        from carcanet.cli.commands import dispatch

        return dispatch(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        with suppress(OSError, ValueError):
            print("carcanet: Interrupted.", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        from carcanet.cli.output import silence

        silence(sys.stdout)
        return _PIPE_CLOSED
