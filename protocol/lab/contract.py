"""Whether a match keeps the promises of `Match` and `Rules`.

Each probe plays a game again, and between its moves does something that must make no difference. It goes
by what comes of the game, so a cache that is filled on the way is no fault.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any

from protocol.lab import causes
from protocol.lab.fields import ORDER, fields_of
from protocol.lab.own_code import Place
from protocol.lab.scripts import Replay, Script, fresh, moves_of
from protocol.lab.surroundings import Surroundings
from protocol.lab.tracing import Call, Recorder, first_write, where_they_part
from protocol.lab.wrong_moves import WrongMoves
from protocol.loading import describe_error
from protocol.rules import description_of
from protocol.subject import Dice, Subject

# Moves replayed for one probe of one game, roughly. A long game is probed at fewer points.
_MAX_REPLAYED = 1500
_MAX_REPLAYED_FOR_REFUSALS = 150_000
# A peer calls these between a move and its draw, too.
_WHILE_CHANCE_WAITS = (causes.DIGEST, causes.DECIDER, causes.DESCRIBE, causes.PENDING_CHANCE)

_Fields = dict[str, str]


@dataclass(frozen=True)
class _Probe:
    cause: str
    # The run that it makes, for people to read.
    detail: str
    # It may put another match in the replay.
    act: Callable[[Replay], object] = lambda replay: None
    # Whether it concerns the next move rather than the last.
    ahead: bool = False
    # A call that it leaves out, as a peer does that rebuilds a match.
    omits: str = ""


class Contract:
    def __init__(self, subject: Subject[Any], script: Script, surroundings: Surroundings) -> None:
        self.refusals = 0
        # The first wrong move that raised something other than ValueError.
        self.crash = ""
        self._subject, self._rules, self._script = subject, subject.rules, script
        self._surroundings, self._moves = surroundings, moves_of(script)
        self._refused: dict[int, list[str]] = {}
        self._end = len(self._moves)
        # The moves that are followed by a draw.
        self._drawing: set[int] = set()
        self._describes = True
        # Only as far as plain replays agree. The rest is for the other checks to explain.
        runs = [self._play(None, 0) for _ in range(3)]
        agreed = takewhile(lambda looks: len(set(looks)) == 1, zip(*runs, strict=False))
        steady = len(list(agreed))
        # A description may have something in it that differs every time, and is no part of the game.
        self._describes = steady != self._end + 1
        self._end = min(self._end, steady - 1)
        self._usual = self._play(None, 0) if self._end >= 0 else []

    def breaches(self, played: list[str]) -> Iterator[dict[str, Any]]:
        """`played` has moves of this game and others, to make wrong ones from."""
        if self._end < 0:
            return
        broken: set[str] = set()
        for probe in self._probes():
            if probe.cause not in broken and (found := self._try(probe)):
                broken.add(probe.cause)
                yield found
            if broken & {causes.DIGEST, causes.DECIDER, causes.PENDING_CHANCE}:
                # Every other probe calls them.
                return
        if causes.REBUILT not in broken:
            copies = bool(self._rules.copy) and causes.COPY not in broken
            # Matches that share state may fail to replay side by side. What was sorted by then still serves.
            with suppress(Exception):
                self._sort_out(WrongMoves(played), copies=copies)
            if found := self._try(_Probe(causes.REFUSED, "a run that tried it", self._refuse, ahead=True)):
                yield found

    def _probes(self) -> Iterator[_Probe]:
        rules, choose = self._rules, self._subject.choose
        readers: dict[str, Callable[[Any], object] | None] = {
            causes.DECIDER: lambda match: match.decider(),
            causes.DIGEST: lambda match: match.digest(),
            causes.PENDING_CHANCE: rules.pending_chance,
            causes.DESCRIBE: description_of,
            causes.STARTS_TURN: rules.starts_turn,
            causes.CHOOSE: lambda match: match.decider() is None or choose(match, Dice(0)),
        }
        for name, read in readers.items():
            if read:
                yield _Probe(name, f"a run that calls {name} once more", partial(_call, read))
            if name in (causes.DECIDER, causes.DIGEST):
                yield _Probe(name, f"a match rebuilt without {name}", omits=name)
        yield _Probe(causes.REBUILT, "a run beside a second match", self._start_another)
        yield _Probe(causes.REBUILT, "a match rebuilt from the same set-up", self._rebuild)
        if rules.copy:
            yield _Probe(causes.COPY, "its copy", _go_on_with_copy)
            yield _Probe(causes.COPY, "a match whose copy has moved", _move_copy, ahead=True)

    def _start_another(self, replay: Replay) -> None:
        for hook in (self._rules.check_setup, self._rules.allows_take_backs):
            if hook:
                hook(replay.setup)
        Replay(self._rules, self._script).go_to(1)

    def _rebuild(self, replay: Replay) -> None:
        """A peer keeps one set-up, and gives it to every match that it builds."""
        if replay.setup != fresh(self._script["setup"]):
            vars(replay).update(vars(Replay(self._rules, self._script, replay.setup).go_to(replay.made)))

    def _sort_out(self, wrong: WrongMoves, *, copies: bool) -> None:
        """Finds which of the wrong moves are refused. One that is not uses up the match."""
        stride = 1 if copies else 1 + 10 * self._end**2 // _MAX_REPLAYED_FOR_REFUSALS
        main = self._start()
        for made in range(0, self._end, stride):
            match = None
            for move in wrong.at(self._moves, made):
                if match is None:
                    match = (main.go_to(made).copy() if copies else self._start().go_to(made)).match
                try:
                    match.apply(move)
                except ValueError:
                    self._refused.setdefault(made, []).append(move)
                    self.refusals += 1
                    continue
                except Exception as error:
                    self.crash = self.crash or f"'{move}' raised {describe_error(error)}"
                match = None

    def _refuse(self, replay: Replay) -> None:
        """Stops at a move that changes the digest, as the next might change it back."""
        digest = replay.match.digest()
        for move in self._refused.get(replay.made, ()):
            _try_move(replay.match, move)
            if replay.match.digest() != digest:
                return

    def _start(self) -> Replay:
        self._surroundings.reset()
        return Replay(self._rules, self._script)

    def _walk(self, probe: _Probe | None, until: int) -> Iterator[tuple[Replay, str | None]]:
        """The match after each move, and what a peer sees of it. `probe` acts on the first `until`."""
        replay = self._start()
        while True:
            acting = probe if replay.made < until else None
            omits = acting.omits if acting else ""
            decider = None if omits == causes.DECIDER else replay.match.decider()
            digest = None if omits == causes.DIGEST else replay.match.digest()
            if acting and not (acting.ahead and replay.made >= self._end):
                acting.act(replay)
            yield replay, None if omits else f"{decider} {digest!r}"
            if replay.made >= self._end:
                return
            move, drawn = replay.made + 1, replay.drawn
            reads = probe and probe.cause in _WHILE_CHANCE_WAITS and move < until and move in self._drawing
            replay.step(partial(probe.act, replay) if probe and reads else None)
            if replay.drawn > drawn:
                self._drawing.add(move)

    def _play(self, probe: _Probe | None, until: int) -> list[str | None]:
        """What is seen after each move, and at the end. An error cuts it short."""
        seen: list[str | None] = []
        with suppress(Exception):
            for replay, look in self._walk(probe, until):
                seen.append(look)
                if replay.made == self._end:
                    last = (replay.match.digest().hex(), self._describes and description_of(replay.match))
                    seen.append(json.dumps(last, sort_keys=True))
        return seen

    def _states(self, probe: _Probe | None, until: int, stride: int = 1) -> Iterator[_Fields]:
        try:
            for replay, _ in self._walk(probe, until):
                if (self._end - replay.made) % stride == 0:
                    yield self._fields(replay.match)
        except Exception as error:
            yield {"apply()": describe_error(error)}

    def _fields(self, match: object) -> _Fields:
        return fields_of(match, self._subject.ignore)

    def _matters(self, probe: _Probe, until: int) -> bool:
        seen = self._play(probe, until)
        if len(seen) != len(self._usual) or any(
            look not in (None, usual) for look, usual in zip(seen, self._usual, strict=True)
        ):
            return True
        return probe.cause == causes.REFUSED and self._leaves_a_mark(probe, until)

    def _leaves_a_mark(self, probe: _Probe, until: int) -> bool:
        """Whether a field that the digest misses is still changed at the end."""
        usual, probed = (list(self._states(each, until, self._end + 1))[-1] for each in (None, probe))
        return any(
            probed.get(name, value) != value and value != "None" and not name.endswith(ORDER)
            for name, value in usual.items()
        )

    def _try(self, probe: _Probe) -> dict[str, Any] | None:
        whole = self._end + 1
        # What a call that was left out would have done may be undone again before the end.
        stride = 1 + whole**2 // _MAX_REPLAYED
        tries = [whole, *range(1, whole, stride)] if probe.omits else [whole]
        until = next((each for each in tries if self._matters(probe, each)), None)
        if until is None:
            return None
        harmless = 0
        while until - harmless > 1:
            middle = (harmless + until) // 2
            harmless, until = (harmless, middle) if self._matters(probe, middle) else (middle, until)
        # What does not happen again, or happens without the probe, was not its doing.
        if self._play(None, 0) != self._usual or self._matters(probe, 0) or not self._matters(probe, until):
            return None
        return self._explain(probe, until - 1)

    def _explain(self, probe: _Probe, made: int) -> dict[str, Any]:
        changes = list(map(_differences, self._states(None, 0), self._states(probe, made + 1)))
        while probe.omits and 0 < made < len(changes) and changes[made - 1]:
            # Any one call would have done the damage, so it dates from the first.
            made -= 1
        move = made + probe.ahead
        played = self._moves[move - 1] if move else None
        fields = next(filter(None, changes[made:]), [])
        names, place = [name for name, *_ in fields], None
        # The finding stands even if the match is too broken to say more.
        with suppress(Exception):
            if probe.cause == causes.REFUSED:
                played, fields = self._culprit(made, names) or (played, fields)
            place = self._place(probe, made, played or "", names)
            if not place and fields:
                later = next(at for at in range(made, len(changes)) if changes[at])
                place = where_they_part(*(self._follow(each, made + 1, later) for each in (None, probe)))
        return {
            "move": move,
            "played": played,
            "cause": probe.cause,
            "environment": probe.detail,
            "fields": fields,
            "place": place,
        }

    def _follow(self, probe: _Probe | None, until: int, move: int) -> list[Call]:
        walk, recorder = (
            self._walk(probe, until),
            Recorder(self._surroundings.watch.own, self._subject.ignore),
        )
        for _ in range(move):
            next(walk)
        with suppress(Exception):
            recorder.run(walk.__next__)
        return recorder.calls

    def _at(self, made: int) -> Replay:
        """As it is before anything has looked at that move's result."""
        replay = self._start()
        while replay.made < made:
            replay.match.decider()
            replay.match.digest()
            replay.step()
        return replay

    def _culprit(self, made: int, names: list[str]) -> tuple[str, list[tuple[str, Any, Any]]] | None:
        """The refused move that changes any of those fields, and all that it changes."""
        match = self._at(made).match
        for move in self._refused.get(made, ()):
            before = self._fields(match)
            _try_move(match, move)
            changed = _differences(before, self._fields(match))
            if any(name in names for name, *_ in changed):
                return move, changed
        return None

    def _place(self, probe: _Probe, made: int, played: str, names: list[str]) -> Place | None:
        own = self._surroundings.watch.own
        if probe.act == self._rebuild:
            setup = fresh(self._script["setup"])
            return first_write(
                lambda: Replay(self._rules, self._script, setup).go_to(made), lambda: repr(setup), own
            )
        replay = self._at(made)
        match = replay.match
        act: Callable[[], object] = partial(probe.act, replay)
        if probe.omits:
            act = getattr(match, probe.omits.removesuffix("()"))
        elif probe.cause == causes.REFUSED:
            act = partial(_try_move, match, played)
        elif probe.cause == causes.COPY and (code := getattr(self._rules.copy, "__code__", None)):
            if own.has(code.co_filename):
                return code.co_filename, code.co_firstlineno
        elif probe.cause in _WHILE_CHANCE_WAITS and made in self._drawing:
            return self._place_before_draw(probe, made, names) or first_write(
                act, partial(self._fields, match), own
            )
        return first_write(act, lambda: _only(self._fields(match), names), own)

    def _place_before_draw(self, probe: _Probe, made: int, names: list[str]) -> Place | None:
        replay, own, places = self._at(made - 1), self._surroundings.watch.own, []
        act, state = partial(probe.act, replay), lambda: _only(self._fields(replay.match), names)
        replay.step(lambda: places.append(first_write(act, state, own)))
        return places[0]


def _call(read: Callable[[Any], object], replay: Replay) -> None:
    read(replay.match)


def _try_move(match: Any, move: str) -> None:
    with suppress(ValueError):
        match.apply(move)


def _go_on_with_copy(replay: Replay) -> None:
    replay.match = replay.copy().match


def _move_copy(replay: Replay) -> None:
    replay.copy().step()


def _only(fields: _Fields, names: list[str]) -> _Fields:
    """All of them, if it has none of those."""
    return {name: fields[name] for name in names if name in fields} or fields


def _differences(one: _Fields, other: _Fields) -> list[tuple[str, str | None, str | None]]:
    names = ["apply()"] if "apply()" in other else {**one, **other}
    return [(name, one.get(name), other.get(name)) for name in names if one.get(name) != other.get(name)]
