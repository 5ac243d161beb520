"""The names that programs may rely on. Add to these lists freely, and never take from them."""

import re
from importlib import import_module
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "api.md"
PUBLIC = {
    "carcanet.engine": """
        Award COMPLETED Cell Chooses Decision DecisionKind Design Expansion FINAL Feature Figure Game
        Generator IN_PLAY IllegalMove MAX_PLAYERS MIN_PLAYERS Move PASS Piece RULES_VERSION Reason Ruleset
        Setup SetupError Slot Spot StartingTiles State Switch Task Tile TurnStep UnreadableMove parse_move
        pay read_tiles scores_if_ended
    """,
    "carcanet.engine.events": "Discarded Drew Event Happened Laid Put Scored WentHome",
    "carcanet.expansions": """
        DESIGNS EXPANSIONS PRESETS SWITCHES fingerprint make_setup new_game new_state setup_fingerprint
        setup_from_data
    """,
    "carcanet.bots": "Bot BotError HINT_REASONS Hint LEVELS choose hint play_out",
    "carcanet.coach": "Mistake Moment Review Why review",
    "carcanet.records": """
        COLOURS Credit FORMAT_VERSION GamePosition Placing Record RecordError SUFFIX TextError Turn
        game_from_text game_to_text read_position read_record save_game save_position
    """,
    "carcanet.table": """
        Address BotOffer BranchQuestion BranchSide COLOURS ChangeView ChatLine Evening FoundGame GameBrowser
        GamePosition GestureView Invitation KEYBOARD MAX_CHAT_CHARS MAX_NAME_CHARS Options PROBLEMS Passage
        PastGame Phase Phone PlayerResult Problem ProblemError RequestView ScreenId SeatView Standing Summary
        SyncRow Table TimeBank Turn UnansweredGame UnfinishedGame Watcher Watchers default_player evening_of
        forget_game home own_game parse_address past_games remember_record screen_of standings
        unfinished_games
    """,
    "protocol": """
        AddSeat Address Browser Dice Folder Identity Log Match Monitor Node Pause Peer Phase Position Problem
        ProblemError Rules Saved Store Subject check determinism_test listen own_hosts play stay_findable
        version_of
    """,
    "protocol.simulation": "Dice Outcome Subject simulate",
}


@pytest.mark.parametrize("package", PUBLIC)
def test_a_package_exports_just_its_public_names(package):
    module = import_module(package)
    assert sorted(module.__all__) == PUBLIC[package].split()
    assert [name for name in module.__all__ if not hasattr(module, name)] == []


def test_the_page_lists_just_those():
    section = PAGE.read_text("utf-8").partition("## The public names")[2].partition("\n#")[0]
    listed, package = {}, ""
    for row in re.findall(r"^\|(.*?)\|.*?\|(.*?)\|$", section, re.MULTILINE)[2:]:
        package = row[0].strip("` ") or package
        listed.setdefault(package, []).extend(re.findall(r"`(\w+)`", row[1]))
    assert {package: sorted(names) for package, names in listed.items()} == {
        package: names.split() for package, names in PUBLIC.items()
    }
