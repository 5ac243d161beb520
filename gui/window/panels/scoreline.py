"""Every player's score in one line of text."""

from collections.abc import Iterable

from gui.i18n import listed, tr


def scoreline(names: Iterable[str], scores: Iterable[int]) -> str:
    """With a mark between them, because a name may end in a number."""
    return listed(
        [tr("{what}: {sum}", what=who, sum=score) for who, score in zip(names, scores, strict=True)]
    )
