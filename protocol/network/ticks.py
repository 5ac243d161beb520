"""Sleeping for the tasks that look at something again and again."""

import trio

from protocol.limits import TICK_SECONDS


async def sleep_to_tick(seconds: float) -> None:
    """Until the tick nearest to then, so that all wake together: waking costs more than looking."""
    await trio.sleep_until(round((trio.current_time() + seconds) / TICK_SECONDS) * TICK_SECONDS)
