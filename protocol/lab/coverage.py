"""What a check tried and what it did not, so that "No difference" is not taken for more than it is."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from protocol.lab import causes
from protocol.lab.environments import Environment, has_other_locales
from protocol.lab.findings import Finding, Source
from protocol.lab.processes import CheckError
from protocol.lab.scripts import Script, moves_of
from protocol.lab.watching import ALL_VARIABLES, Read

_MAX_NOTES = 5


def tried(
    varied: Sequence[Environment], failed: Collection[Environment], probed: dict[str, Any]
) -> list[str]:
    done = [each for environment in varied for each in environment if (each,) not in failed]
    named = {causes.UNCONTROLLED: "identical runs", causes.ASSERT: "python -O"}
    found = [
        each.detail if each.cause == causes.PYTHON else named.get(each.cause, each.cause) for each in done
    ]
    return [
        *dict.fromkeys(found),
        "a watch on variables, files, the network, threads, programs and input",
        *(() if "failure" in probed else _probes(probed)),
    ]


def _probes(probed: dict[str, Any]) -> list[str]:
    refusals = f"{probed['refusals']} refused moves"
    return [refusals, "the calls that only read", *["copies"] * probed["copies"], "rebuilt matches"]


def not_tried(
    varied: Sequence[Environment],
    failed: Mapping[Environment, CheckError],
    probed: dict[str, Any],
    reads: Sequence[Read],
) -> list[str]:
    done = [each for environment in varied for each in environment if (each,) not in failed]
    variables = {name for each in done for name in each.settings.get("variables", ())}
    read = {each.what for each in reads if each.cause == causes.VARIABLE}
    found = [
        *["another Python (name one with --python)"] * all("python" not in each.settings for each in done),
        *["another language's locale (none is installed)"] * (not has_other_locales()),
        *["refused moves (none was found)"] * (probed.get("refusals") == 0),
        *([f"refused moves, copies and other calls ({probed['failure']})"] if "failure" in probed else ()),
        *(f"the variable {name}" for name in sorted(read - variables - {ALL_VARIABLES})),
        *["each name in a copy of the environment"] * (ALL_VARIABLES in read),
        *(
            f"{each[0].detail} ({str(error).rstrip('.')})"
            for each, error in failed.items()
            if len(each) == 1 and each[0].cause != causes.VARIABLE and "python" not in each[0].settings
        ),
        *probed.get("unused", ()),
        "a real other system or processor",
        "what compiled code reads",
        "other set-ups",
        "moves that these games did not reach",
    ]
    return list(dict.fromkeys(found))


def cut_short(scripts: Sequence[Script], first: int) -> Iterator[str]:
    if cut := [game for game, script in enumerate(scripts) if script.get("cut")]:
        more = f" Nor had {len(cut) - 1} more." if len(cut) > 1 else ""
        moves = len(moves_of(scripts[cut[0]]))
        yield f"Game {first + cut[0]} had not ended after {moves} moves, and was checked that far.{more}"


def notes(reads: Sequence[Read], findings: Sequence[Finding], probed: dict[str, Any]) -> Iterator[str]:
    if probed["crash"]:
        yield f"A wrong move must raise ValueError, but {probed['crash']}."
    if findings:
        return
    places = {(read.file, read.line): read for read in reads}
    for read in sorted(places.values(), key=lambda read: (read.move is None, read[2:4]))[:_MAX_NOTES]:
        place = Source.at(read.file, read.line).place
        if read.cause in (*causes.WATCHED, causes.LISTING):
            yield f"{place} uses {read.what}. Every peer must get the same from it."
        else:
            yield f"{place} uses {read.what}, which changed nothing in these games."
    if len(places) > _MAX_NOTES:
        yield f"{len(places) - _MAX_NOTES} more lines read from outside."
