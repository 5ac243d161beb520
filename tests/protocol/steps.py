"""Steps that many scripted tests share."""

from protocol.peer import Phase
from protocol.wire.chapters import Chapter, Proposal
from protocol.wire.messages import AddSeat


def offer(members, *absent):
    for member in members:
        for gone in absent:
            member.hand_over() if gone is member else member.offer_bot(gone.key)


def split(net, some, others):
    for one in some:
        for other in others:
            net.block(one, other)
    net.wait(5)


def until_turn(net, member):
    while net.mover() is not member:
        net.play(1)


def play_among(net, members, moves):
    for _ in range(moves):
        next(member for member in members if member.may_move).play("1")
        net.settle()


def agree(net, *members, agreed=True):
    net.wait(1)
    for member in members:
        member.answer(member.asked.request.id, agreed=agreed)
    net.wait(2)


def just_moved(net, member):
    """Returns the number of moves before its own."""
    until_turn(net, member)
    net.play(1)
    return member.log.moves - 1


def with_a_bot_and_a_spectator(net):
    ann, bob = net.lobby(2, goal=90)
    ann.lobby.request(AddSeat("Bot", "any"))
    ann.start()
    net.wait(1)
    net.play(5)
    eve = net.watch("Eve", ann)
    net.wait(2)
    return ann, bob, eve, next(seat.id for seat in ann.log.seats if seat.bot)


def assert_one_game(net):
    net.wait(4)
    net.play()
    net.wait(2)
    assert {member.phase for member in net.members} == {Phase.OVER}
    log = net.members[0].log
    assert all(member.disk == [log.opening, *log.steps] for member in net.members)


def in_order(members):
    """Of play."""
    return sorted(members, key=lambda member: member.place)


def seat_of(member, name):
    return next(seat.id for seat in member.log.seats if seat.name == name)


def moves(net, *texts):
    for text in texts:
        net.mover().play(text)
        net.settle()


def take_back(net, asker, kept, *others):
    asker.ask_to_take_back(kept)
    agree(net, *others)
    assert asker.log.moves == kept


def go_on_without(net, members, *absent):
    """Cut them off, and give their seats to a bot."""
    split(net, members, absent)
    offer(members, *absent)
    net.wait(2)


def heal(net):
    net.blocked.clear()
    net.wait(6)


def restart(net, member, hints=()):
    net.kill(member)
    member = net.revive(member, hints)
    net.wait(2)
    return member


def next_chapter(log, signers, holders=None, change=None, game=None):
    """Signed by these members, whether or not they would."""
    places = {log.terms.keys.index(member.key): member for member in signers}
    if holders is None:
        holders = tuple(player if player in places else min(places) for player in range(len(log.terms.keys)))
    proposal = Proposal(
        log.chapter + 1, log.chapter_hash, log.head, holders, tuple(sorted(places)), change, game
    )
    return Chapter(proposal, tuple(places[at].identity.sign("vote", proposal.hash) for at in sorted(places)))
