"""What is said of a game that went on in two places, or that is not on disk."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gui.i18n import listed, phrase, problem_text, tr

# The start screen loads this, and need not wait for the table's modules.
if TYPE_CHECKING:
    from carcanet.table import BranchQuestion, BranchSide, Problem

_AGREED = {
    "take-back": phrase("{count:a take-back|# take-backs}"),
    "last-round": phrase("the last round"),
    "seat": phrase("{count:a change of seats|# changes of seats}"),
    "resign": phrase("{count:a resignation|# resignations}"),
    "time": phrase("{count:a loss on time|# losses on time}"),
}


def about_branches(question: BranchQuestion, *, saved: bool) -> str:
    lines = [
        tr("After move {number}, the game went on in two places.", number=question.move),
        tr("Here: {game}", game=_about_side(question.ours)),
        tr("There: {game}", game=_about_side(question.theirs)),
    ]
    if kinds := question.ours.changes:
        agreed = [tr(_AGREED[kind], count=kinds.count(kind)) for kind in dict.fromkeys(kinds)]
        lines.append(tr("Joining them undoes what was agreed here: {what}.", what=listed(agreed)))
    if saved:
        ending = tr(
            "The other game is ahead, so it is the one that goes on. Ours stays saved, whichever you choose."
        )
    else:
        ending = tr("The other game is ahead, so it is the one that goes on. Ours is not saved yet.")
    return "\n".join([*lines, ending])


def _about_side(side: BranchSide) -> str:
    moves = tr("moves: {count}, by people: {people}", count=side.moves, people=side.peoples_moves)
    return f"{listed(list(side.players))} · {moves}" if side.players else moves


def another_place_would_help(why: Problem) -> bool:
    """Only the record can go elsewhere. A key stays in the home folder."""
    return why.code != "key-unsaved"


def about_unsaved(why: Problem) -> str:
    if not another_place_would_help(why):
        return problem_text(why)
    return tr("This game is not saved. {reason}", reason=problem_text(why))
