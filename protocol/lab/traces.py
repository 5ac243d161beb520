"""Comparing what two replays of one game saw."""

from protocol.lab.comparing import Field
from protocol.lab.fields import EMPTY

# For each number of moves from 0: the digest, the fields that have changed, and the dicts' orders that have.
Trace = list[tuple[str, dict[str, str | None], dict[str, str | None]]]
# The field that holds what a move raised. The trace ends there, with no digest.
ERROR = "apply()"
_MAX_ORDERS = 3


def parting(one: Trace, other: Trace) -> int | None:
    # A trace is shorter only after an error, which is a difference itself.
    steps = enumerate(zip(one, other, strict=False))
    return next((move for move, (ours, theirs) in steps if ours[:2] != theirs[:2]), None)


def digests_parting(one: Trace, other: Trace) -> int | None:
    steps = enumerate(zip(one, other, strict=False))
    return next((move for move, (ours, theirs) in steps if ours[0] != theirs[0]), None)


def fields_at(move: int, one: Trace, other: Trace) -> list[Field]:
    first, second = (
        {name: value for _, changed, _ in trace[: move + 1] for name, value in changed.items()}
        for trace in (one, other)
    )
    fields = [Field(n, first.get(n), second.get(n)) for n in first | second if first.get(n) != second.get(n)]
    errors = [each for each in fields if each.name == ERROR]
    return errors or fields or [Field("digest()", one[move][0], other[move][0])]


def only_holds_more(one: Trace, other: Trace) -> bool:
    """Whether the second plays alike, and always has all that the first has: its cache is fuller."""
    first: dict[str, str | None] = {}
    second: dict[str, str | None] = {}
    for (digest, ours, _), (other_digest, theirs, _) in zip(one, other, strict=False):
        first |= ours
        second |= theirs
        held = ((name, value) for name in ours | theirs if (value := first.get(name)) is not None)
        if digest != other_digest or any(v != second.get(n) and not v.startswith(EMPTY) for n, v in held):
            return False
    return True


def orders_before(move: int, one: Trace, other: Trace) -> dict[str, int]:
    found: dict[str, int] = {}
    for at, ((*_, ours), (*_, theirs)) in enumerate(zip(one[:move], other, strict=False)):
        for name in ours | theirs:
            if ours.get(name) != theirs.get(name):
                found.setdefault(name, at)
    return dict(list(found.items())[:_MAX_ORDERS])
