"""The portal, which other expansions' figures use too."""

from carcanet.engine.state import State


def has_portal(state: State) -> bool:
    """Whether the new tile has a portal, and this table plays with them."""
    rules = state.rules
    return (
        state.new_tile("portal") is not None
        and "portal" not in rules.left_out
        and any("portal" in part.optional for part in rules.parts)
    )
