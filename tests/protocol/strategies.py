from hypothesis import strategies as st

SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(0, 5)
    | st.integers(-(2**64), 2**64 - 1)
    | st.text(max_size=8)
    | st.binary(max_size=8)
    | st.sampled_from([bytes(16), bytes(32), bytes(64)])
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)


def mutated(draw, value):
    """`value` with one part, at any depth, replaced."""
    if isinstance(value, list) and value and draw(st.integers(0, 5)):
        at = draw(st.integers(0, len(value) - 1))
        return [*value[:at], mutated(draw, value[at]), *value[at + 1 :]]
    if isinstance(value, bytes):
        return draw(st.binary(min_size=len(value), max_size=len(value)) | VALUES)
    return draw(st.integers(0, 5) | VALUES if type(value) is int else VALUES)
