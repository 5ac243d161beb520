"""The match that a log's moves and draws lead to."""

from collections import Counter
from collections.abc import Set
from typing import Generic

from protocol import limits
from protocol.replication.so_far import GameSoFar
from protocol.rules import M, Rules
from protocol.wire.terms import Opening


class Playthrough(Generic[M]):
    def __init__(self, rules: Rules[M], opening: Opening, so_far: GameSoFar) -> None:
        self._rules, self._so_far = rules, so_far
        terms = opening.terms
        self._draws = so_far.start.draws_for(rules)
        self.match = so_far.start.match(rules, terms.setup, self._draws)
        if terms.position and terms.position.shuffled:
            self._draws.forget_those_to_come()
        so_far.draws = self._draws.made
        # Nobody has moved yet, so the seed that all have just drawn together serves for the first draw.
        self._draws.answer(self.match, opening.seed)
        self._seed_for_all = None if terms.sealed else opening.seed
        # Each with the number of moves before it, and the draws that it has had.
        self._copies: list[tuple[int, M, Counter[str]]] = []
        # For each player who holds no seat, the draws that had been made when it last did.
        self._last_seen: dict[bytes, frozenset[tuple[str, bytes]]] = {}

    @property
    def waits_for_draw(self) -> bool:
        return self._draws.pending(self.match) is not None

    def move(self, move: str) -> None:
        """The one after those that stand. ValueError if it is illegal."""
        made, copy = self._so_far.moves, self._rules.copy
        if copy and (not self._copies or made >= self._copies[-1][0] + limits.MOVES_BETWEEN_COPIES):
            self._copies.append((made, copy(self.match), self._draws.had.copy()))
        self._apply(move, made)

    def draw(self, seed: bytes) -> None:
        self._draws.answer(self.match, seed)

    def take_back(self) -> None:
        """Go back to the moves that stand now."""
        so_far = self._so_far
        self._copies = [kept for kept in self._copies if kept[0] <= so_far.moves]
        if self._rules.copy:
            made, match, had = self._copies[-1]
            self.match, self._draws.had = self._rules.copy(match), had.copy()
        else:
            made, self._draws.had = so_far.earlier_moves, Counter()
            self.match = so_far.start.match(self._rules, so_far.terms.setup, self._draws)
        for entry in so_far.entries[made - so_far.earlier_moves :]:
            self._apply(entry.move, entry.number - 1)

    def change_holders(self, before: Set[bytes], after: Set[bytes]) -> None:
        """What was drawn and taken back in a player's absence does not come again once it is back.

        Or one could drop the Wi-Fi, look through the deck against bots, take it all back and return.
        """
        self._last_seen |= dict.fromkeys(before - after, frozenset(self._draws.made))
        for key in sorted(after - before):
            self._draws.forget_those_to_come(but=self._last_seen.pop(key, ()))

    def _apply(self, move: str, made: int) -> None:
        # Only now, so that the match still has the digest of the last step until the next is made.
        if made == self._so_far.last_round and self._rules.call_last_round:
            self._rules.call_last_round(self.match)
        self.match.apply(move)
        self._draws.answer(self.match, self._seed_for_all)
