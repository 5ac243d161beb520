"""A second game over real sockets by the short way in, and the lab on the files that it leaves."""

import secrets
import sys

import pytest
import trio

from protocol import Identity, Peer, ProblemError, play
from tests.lab.dice import SOUND, Dice, subject

LOOPBACK = {"bind": "127.0.0.1", "port": 0, "discovery": False}


async def table(folder, rules=(SOUND.rules,) * 3, choose=lambda game: "ace"):
    """What each of three peers returns, or the ProblemError that it raises."""
    results, ports = {}, []

    async def take_part(name, own, **how):
        try:
            results[name] = await play(own, folder / name, choose, **how, **LOOPBACK)
        except ProblemError as error:
            results[name] = error

    with trio.fail_after(120):
        async with trio.open_nursery() as nursery:
            hosting = {"host": SOUND.setup, "changed": lambda peer: ports.append(peer.switchboard.port)}
            nursery.start_soon(lambda: take_part("Ann", rules[0], **hosting))
            while not ports:
                await trio.sleep(0.01)
            nursery.start_soon(lambda: take_part("Bob", rules[1], join=("127.0.0.1", ports[0])))
            nursery.start_soon(lambda: take_part("Cat", rules[2], join=f"127.0.0.1:{ports[0]}"))
    return results


async def test_three_peers_finish_and_their_records_replay_and_agree(tmp_path, lab):
    async def think(game):
        await trio.sleep(0)
        return "trey"

    logs = await table(tmp_path, choose=think)
    assert {(log.moves, log.match.digest()) for log in logs.values()} == {(24, logs["Ann"].match.digest())}
    status, lines, result = lab("SOUND", "replay", tmp_path / "Bob")
    assert (status, result["state"]["scores"], result["over"]) == (0, logs["Bob"].match.scores, True)
    assert (result["history"], result["seed"]) == (["trey"] * 24, logs["Bob"].opening.seed.hex())
    assert lines[0] == f"   1. {logs['Bob'].seats[0].name}: trey"
    assert lab("SOUND", "replay", tmp_path / "Bob", "--to", 5)[2]["state"]["made"] == 5
    assert lab("SOUND", "diff", tmp_path / "Ann", tmp_path / "Cat" / "record")[0] == 0


async def test_an_error_in_choosing_comes_out_as_it_is_and_the_game_resumes(tmp_path):
    with pytest.raises(ExceptionGroup) as raised:
        await table(tmp_path, choose=lambda game: "ace" if game.made < 7 else "seven")
    assert [str(error) for error in raised.value.exceptions] == ["call a face"]
    logs = await table(tmp_path, choose=lambda game: "sice")
    assert [entry.move for entry in logs["Cat"].entries] == ["ace"] * 7 + ["sice"] * 17


async def test_a_desync_leaves_reports_that_diff_and_check_pin_to_a_field(tmp_path, lab):
    astray = subject(Dice, extra=lambda game: 40).rules
    results = await table(tmp_path, (SOUND.rules, astray, SOUND.rules))
    assert {result.problem.code for result in results.values()} == {"desync"}
    status, lines, found = lab("SOUND", "diff", tmp_path / "Ann", tmp_path / "Bob")
    (field,) = found["fields"]
    assert (status, found["move"], field["name"], field["second"][2] - field["first"][2]) == (
        1,
        6,
        "scores",
        39,
    )
    assert "Bob's report" in lines[1]
    (checked,) = lab("SOUND", "check", tmp_path / "Bob")[2]["findings"]
    assert (checked["move"], checked["cause"], checked["fields"]) == (6, "record", [field])
    status, lines, _ = lab("SOUND", "check", tmp_path / "Ann")
    assert (status, "Check the report of the peer that disagreed" in lines[-1]) == (0, True)


async def test_a_record_that_no_longer_replays_is_not_called_damaged_and_check_finds_why(tmp_path, lab):
    await table(tmp_path)
    status, _, refusal = lab("CLOCK", "replay", tmp_path / "Ann")
    assert (status, refusal["error"], "Move 6 is rightly signed" in refusal["message"]) == (
        1,
        "not-as-recorded",
        True,
    )
    (found,) = lab("CLOCK", "check", tmp_path / "Ann", "--python", sys.executable)[2]["findings"]
    assert (found["move"], found["cause"]) == (6, "clock")
    changed = subject(Dice, extra=lambda game: 2).rules
    with pytest.raises(ValueError, match="as move 6, so the game has changed or is not deterministic"):
        await play(changed, tmp_path / "Ann", str, **LOOPBACK)


def test_a_correct_game_for_at_least_three_passes_the_simulator(lab):
    status, _, result = lab("SOUND", "simulate", "--seeds", 60)
    assert (status, result["failures"]) == (0, [])
    assert result["reached"]["ending: never started"] > 1


@pytest.mark.parametrize("addresses", [[("127.0.0.1", 0)], ["no/address"], [7], [("127.0.0.1", "80", 3)]])
def test_what_is_no_address_is_refused_at_once(addresses):
    with pytest.raises(ProblemError, match="is not an address"):
        Peer(SOUND.rules, Identity(secrets.token_bytes(32)), bytes(32)).join(addresses, "Ann")


@pytest.mark.parametrize("how", [{}, {"name": "Friday"}, {"host": SOUND.setup, "seats": 9}])
async def test_a_call_that_cannot_lead_to_a_game_is_refused_at_once(tmp_path, how):
    with pytest.raises(ValueError, match=r"give a set-up|3 to 4 seats"):
        await play(SOUND.rules, tmp_path, str, **how, **LOOPBACK)
