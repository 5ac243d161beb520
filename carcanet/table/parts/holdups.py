"""What holds a game up, and the ways on: a bot for someone absent, going on alone, or the other game."""

from collections.abc import Callable
from functools import partial

from carcanet.records.match import Match
from carcanet.table.problems import problem
from carcanet.table.running.runner import Runner
from carcanet.table.running.seats import BranchQuestion, Seating
from protocol.peer import Peer, Phase
from protocol.problems import Problem
from protocol.replication.sync import Pause
from protocol.wire.addresses import Address


class Holdups:
    """`Table.holdups`."""

    def __init__(
        self, peer: Peer[Match], runner: Runner, seating: Seating, refuse: Callable[[Problem], None]
    ) -> None:
        self._peer = peer
        self._runner = runner
        self._seating = seating
        self._refuse = refuse

    @property
    def signature(self) -> object:
        return self._peer.pause, self._peer.question, self.handing_over

    @property
    def on_hold(self) -> bool:
        """Nobody here may move for now, for any of the reasons below, a break or a request to take back."""
        return self._peer.pause is not None

    @property
    def branch_question(self) -> BranchQuestion | None:
        """Waits for `accept_branch`, or for a new table at our `position`. We make no move meanwhile."""
        split = self._peer.question
        return BranchQuestion.of(split) if split else None

    @property
    def changing_seats(self) -> bool:
        """We have signed a change of seats, and cannot move until the others have too."""
        return self._peer.pause is Pause.VOTING

    @property
    def listening(self) -> bool:
        """We have resumed or woken, and make no move until another player is heard, or `go_on_alone`."""
        return self._peer.pause is Pause.LISTENING

    @property
    def stale(self) -> bool:
        """The record is an old copy: this computer's key has played further than it goes."""
        return self._peer.sync is not None and self._peer.sync.stale

    @property
    def may_offer_bot(self) -> bool:
        """Whether someone is absent, and our `offer_bot` would count."""
        return self._peer.may_offer_bot

    @property
    def may_hand_over(self) -> bool:
        return self._peer.sync is not None and self._peer.sync.takeover.may_hand_over

    @property
    def handing_over(self) -> bool:
        """`hand_over` is under way. If another player is absent, it waits for a bot to be agreed for them."""
        return self._peer.sync is not None and self._peer.sync.takeover.handing_over

    def offer_bot(self, seat_id: int) -> None:
        """Agree to a bot for this absent seat, and for any other that its computer plays.

        Bots take over once all who are present have agreed, for every absent seat: see `SeatView.offer`.
        A player who comes back gets the seat back without asking.
        """
        self._runner.post(partial(self._for_holder, self._peer.offer_bot, seat_id))

    def withdraw_offer(self, seat_id: int) -> None:
        """Take back `offer_bot`, or for one of our own seats `hand_over`, unless it is too late."""
        self._runner.post(partial(self._for_holder, self._peer.withdraw_offer, seat_id))

    def hand_over(self) -> None:
        """Have another computer's bot take our seats, and then leave. `Table.resume` gets them back."""

        def job() -> None:
            sync = self._peer.sync
            if not sync or self._peer.phase is not Phase.PLAYING or sync.presence.me is None:
                self._runner.leave()
            elif self.may_hand_over:
                self._peer.hand_over()
            else:
                self._refuse(problem("nobody-to-hand-over"))

        self._runner.post(job)

    def seek(self, address: Address) -> None:
        """Look for the other players here too, as when all have moved and discovery is blocked."""
        self._runner.post(partial(self._peer.seek, [address]))

    def go_on_alone(self) -> None:
        """Stop `listening`. If the others have played on, what is played here may be set aside."""
        self._runner.post(self._peer.go_on_alone)

    def accept_branch(self) -> None:
        """Answer `branch_question`: save our side aside, and join the others."""
        self._runner.post(self._peer.accept_branch)

    def _for_holder(self, action: Callable[[bytes], None], seat_id: int) -> None:
        if holder := self._seating.holder_of(seat_id):
            action(holder)
