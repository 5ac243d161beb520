"""The portal, which other expansions' figures use too."""

from carcanet.engine.state import State


def has_portal(state: State) -> bool:
    """Whether the new tile has a portal, and this table plays with them."""
    if state.new_tile("portal") is None or "portal" in state.rules.left_out:
        return False
    return any("portal" in part.optional for part in state.rules.parts)
