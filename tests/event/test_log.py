"""The standings, what the log refuses, and its file."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

from carcanet.event import read_event, standings
from carcanet.event.core import acts
from carcanet.event.core.log import EventLog
from carcanet.event.core.plan import MAX_ENTRANTS
from carcanet.event.core.results import mark_for
from carcanet.event.files import EventFile
from carcanet.event.summary import sheet
from carcanet.table.past.sheets import csv_bytes
from protocol.problems import ProblemError
from protocol.wire.codec import Malformed, decode
from protocol.wire.keys import Identity
from tests.event.nights import ORGANISER, Night, plan, played, typed

OTHER = Identity(b"x" * 32)


def figures(night):
    return [(r.place, r.name, r.wins, r.buchholz, r.difference) for r in standings(night.state)]


def refusal(night, act):
    before = night.log.head, figures(night)
    with pytest.raises(ProblemError) as caught:
        night.pair() if act is None else night.write(act)
    assert (night.log.head, figures(night)) == before
    return caught.value.problem.code


def test_wins_then_buchholz_without_the_weakest_then_difference():
    night = Night("ABCDE", rounds=3)
    night.play(AB=(50, 40), CD=(30, 30), E=())
    night.play(EA=(20, 25), BC=(60, 10), D=())
    night.play(AD=(10, 90), BE=(5, 6), C=())
    assert figures(night) == [
        (1, "D", 2.5, 2, 80),
        (2, "A", 2, 4.5, -65),
        (3, "E", 2, 2, -4),
        (4, "C", 1.5, 2.5, -50),
        (5, "B", 1, 4, 39),
    ]


def test_a_larger_table_counts_places_and_not_points():
    night = Night("ABCDEFG", rounds=1, table_size=4)
    night.play(ABCD=(433, 400, 400, 10), EFG=(3, 30, 20))
    wins = {name: won for _, name, won, _, _ in figures(night)}
    assert wins == {"A": 1, "F": 1, "B": 0.5, "C": 0.5, "G": Fraction(1, 2), "D": 0, "E": 0}
    assert [place for place, name, *_ in figures(night) if name in "BC"] == [3, 3]


def test_a_place_outweighs_the_score_of_one_who_lost_on_time():
    night = Night("AB")
    night.pair("AB")
    night.write(played(1, 60, 20, places=(2, 1), marks=("time", "")))
    assert figures(night) == [(1, "B", 1, 0, 0), (2, "A", 0, 0, 0)]
    assert sheet(night.state)[1][-2:] == [20, "round 1: A ran out of time"]


def test_every_change_by_hand_shows():
    night = Night("ABCDE", rounds=2)
    first, second, _ = night.pair("AB", "CD", "E")
    night.write(played(1, 1, 2))
    night.write(acts.Left("E", False))
    assert (night.state.changes, first.by_hand) == ([], False)
    night.score(1, 2, 1)
    night.write(acts.Called())
    night.write(acts.NoShow(("C",)))
    assert [type(change.act) for change in night.state.changes] == [acts.Typed, acts.Called, acts.NoShow]
    assert night.state.changes[0].replaced == played(1, 1, 2)
    assert (first.by_hand, first.corrected, second.by_hand, second.winner) == (True, True, True, "D")
    assert {name for table in night.pair() for name in table.players} == set("ABD")


@pytest.mark.parametrize(
    ("act", "code"),
    [
        (acts.Entered("ａ", None), "name-entered"),
        (played(1, 9, 1), "result-repeated"),
        (played(2, 9), "bad-result"),
        (typed(1, 2, 10**6, 0), "out-of-range"),
        (typed(2, 1, 9, 1), "no-such-table"),
        (typed(1, 0, 9, 1), "no-such-table"),
        (typed(1, 3, 9), "no-such-table"),
        (acts.NoShow(("A",)), "not-seated"),
        (acts.Left("Z", True), "not-entered"),
        (acts.Replanned(plan()), "event-begun"),
        (acts.Reseated(2), "no-such-table"),
        (acts.Moved("A", OTHER.key, True), "name-entered"),
        (None, "round-unfinished"),
    ],
)
def test_a_refusal_changes_nothing(act, code):
    night = Night("ABCDE", rounds=2)
    night.pair("AB", "CD", "E")
    night.write(played(1, 1, 2))
    assert refusal(night, act) == code


def test_a_plan_that_the_field_cannot_play_is_refused_until_it_is_changed():
    night = Night("ABCD", rounds=4)
    assert refusal(night, None) == "too-many-rounds"
    night.write(acts.Replanned(plan(cut=5)))
    assert refusal(night, None) == "cut-too-large"
    night.write(acts.Replanned(plan(cut=4)))
    assert refusal(night, acts.Paired((("A", "B"), ("C", "A")))) == "bad-pairings"
    assert len(night.pair()) == 2
    assert refusal(Night(MAX_ENTRANTS), acts.Entered("One more", None)) == "event-full"


def test_only_a_game_that_a_bot_finished_gives_way_to_another_record_and_that_shows():
    night = Night("ABCD")
    night.pair("AB", "CD")
    night.write(played(1, 0, 0, marks=("resign", ""), places=(2, 1)))
    for marks in (("", "bot"), ("", "")):
        assert refusal(night, played(1, 32, 28, marks=marks)) == "result-repeated"
    night.write(played(2, 9, 1, marks=("", "bot")))
    assert refusal(night, played(2, 1, 9, marks=("bot", ""))) == "result-repeated"
    night.write(played(2, 9, 20))
    assert [change.replaced.scores for change in night.state.changes] == [(9, 1)]


def test_a_loss_on_time_that_was_claimed_alone_gives_way_to_the_claimants_own_resignation():
    night = Night("ABCD")
    night.pair("AB", "CD")
    claimed, seen = (("", mark_for("time", absent=absent)) for absent in (True, False))
    night.write(played(1, 0, 0, marks=claimed, places=(1, 2)))
    night.write(played(1, 0, 0, marks=(mark_for("resign", absent=False), ""), places=(2, 1)))
    night.write(played(2, 0, 0, marks=seen, places=(1, 2)))
    assert refusal(night, played(2, 1, 9)) == "result-repeated"
    assert [change.replaced.marks for change in night.state.changes] == [("", "away")]


def test_a_no_show_or_a_finalists_leaving_can_be_undone():
    night = Night("AB", cut=2)
    (table,) = night.pair("BA")
    night.write(acts.NoShow(("B",)))
    assert night.state.over
    night.write(acts.Reseated(1))
    assert (night.state.playing, table.players) == ([table], ("B", "A"))
    night.score(1, 2, 1)
    night.write(acts.Left("A", True))
    assert night.state.over
    night.write(acts.Returned("A", False))
    assert (len(night.pair()), night.state.changes[-1].act) == (1, acts.Returned("A", False))


def test_a_knock_out_that_has_gone_on_keeps_its_winners():
    night = Night("ABCD", rounds=1, cut=4)
    night.play(AB=(2, 1), CD=(3, 1))
    night.play(CD=(2, 1), AB=(2, 1))
    night.pair()
    night.score(1, 20, 10, round=2)
    assert refusal(night, typed(2, 1, 1, 2)) == "result-final"
    assert refusal(night, acts.Entered("E", None)) == "entries-closed"


def test_only_the_organiser_writes_until_another_carries_on():
    night = Night("AB")
    copy = EventLog.of(night.log.entries)
    with pytest.raises(ProblemError, match="Only the organiser"):
        copy.write(acts.Entered("C", None), OTHER)
    copy.write(acts.CarriedOn("A", OTHER.key), OTHER)
    copy.write(acts.Entered("C", None), OTHER)
    with pytest.raises(Malformed, match="did not sign"):
        night.log.append(copy.entries[-1])
    assert EventLog.of(copy.entries).state.organiser == "A"
    # Carrying on from an old copy undoes no play.
    assert copy.rank > night.log.rank
    night.play(AB=(1, 2))
    assert copy.rank < night.log.rank
    with pytest.raises(ProblemError, match="Only the organiser"):
        copy.write(acts.Ended(), ORGANISER)


@pytest.fixture
def saved(tmp_path):
    night = Night("AB")
    night.play(AB=(1, 2))
    file = EventFile(tmp_path / "night", None)
    file.keep(night.log)
    file.close()
    return night.log, file.path


def test_a_file_that_is_cut_off_opens_as_far_as_it_is_whole_and_goes_on(saved):
    log, path = saved
    whole = path.read_bytes()
    start = len(whole) - len(log.entries[-1])
    for cut in (start + 1, start + 30, len(whole) - 1):
        for padding in (b"", bytes(len(whole) - cut + 5)):
            path.write_bytes(whole[:cut] + padding)
            stored = read_event(path)
            assert (stored.log.entries, stored.torn.code) == (log.entries[:-1], "event-torn")
    file = EventFile(path, stored)
    file.keep(log)
    file.close()
    assert (file.unsaved, path.read_bytes()) == (None, whole)


def test_no_damaged_byte_goes_unnoticed(saved):
    log, path = saved
    whole = path.read_bytes()
    for at in range(0, len(whole), 3):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x15]) + whole[at + 1 :])
        try:
            stored = read_event(path)
        except ProblemError as error:
            code = error.problem.code
        else:
            assert stored.log.entries == log.entries[:-1]
            code = stored.torn.code
        assert code in ("event-damaged", "not-an-event", "event-format", "event-torn")


def test_a_sheet_keeps_its_chinese_and_no_name_is_a_formula():
    names = ["小明", "=1+1", "＝1", "@A1", "+1", "-1", 'a;=1,"b"']
    night = Night(names, rounds=1)
    night.pair()
    night.finish_round(lambda name: -names.index(name))
    data = csv_bytes(sheet(night.state))
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines(), quoting=csv.QUOTE_NONNUMERIC))
    assert {row[1] for row in rows[1:]} == {"小明", "'=1+1", "'＝1", "'@A1", "'+1", "'-1", names[-1]}
    assert min(row[4] for row in rows[1:]) < 0


def test_a_stored_event_with_every_kind_of_entry_opens():
    log = read_event(Path(__file__).with_name("golden") / "format-1.carcanet-event").log
    assert {decode(entry)[0] for entry in log.entries} == set(acts.KINDS)
    assert [(row.name, row.wins) for row in standings(log.state)[:3]] == [("D", 1.5), ("小明", 1.5), ("A", 1)]
