"""Every choice says what it would do, and a trial scores what it says."""

import random
import re
from collections import Counter
from functools import cache, partial

import pytest

from carcanet.engine import PASS, Generator, parse_move
from carcanet.engine.aids import appraise
from carcanet.engine.awards import COMPLETED, FINAL
from carcanet.engine.base_game import BaseGame
from carcanet.engine.events import Scored, WentHome
from carcanet.engine.flow import HANDS
from carcanet.expansions import EXPANSIONS, make_setup, new_state
from carcanet.expansions.dragon import DRAGON
from carcanet.expansions.hand import Hand
from carcanet.expansions.mage import WIZARDS
from carcanet.expansions.tower import PRISONERS, Prisoner
from carcanet.languages import headings, language
from gui.board.places import Pointer
from gui.expansions.vocabulary import plain_move
from gui.i18n import speaking, tr
from gui.turn.captions import caption_at
from gui.turn.composer import Composer
from gui.turn.scene import Scene as BoardScene
from gui.turn.targets import tool_of
from tests.gui.hands import PLAYERS
from tests.scene import Scene, piece, ring

BY_CHANCE = {"draw", "deal", "lot", "animal", "message", "token", "roll"}
KINDS = {kind.name for part in (BaseGame, Hand, *EXPANSIONS.values()) for kind in part.decisions} - BY_CHANCE
GAMES = [
    ("grand", "house", {}),
    ("wheel messages blank flier", "published", {}),
    ("bridges", "house", {"bidding": "off", "hand": "3"}),
    ("count", "house", {"followers": "14"}),
    ("tower inns", "house", {}),
]


def at_random(state, luck):
    """Each tool is as likely as any other, however many places it has."""
    tool = luck.choice(list(dict.fromkeys(map(tool_of, state.decision.moves))))
    return luck.choice([move for move in state.decision.moves if tool_of(move) == tool])


def started(expansions, preset, switches, chance):
    state = new_state(make_setup(expansions.split(), preset, switches), 2)
    while state.decision.player is None:
        state.roll(chance)
    return state


def too_rare_to_wait_for():
    apart = {WIZARDS["mage"]: piece("x 0,0:1 p0").spot, WIZARDS["witch"]: piece("x 2,0:0 p0").spot}
    yield Scene("mage", "FRFR 2,0", slots=apart).turn("FRFR 1,0")
    yield Scene("bridges", "FFRF 1,0 r1; FFRF -1,0 r3").draw("RRRR")
    yield Scene("mayor flier", ring(0, 2), deck="FRFR").do("pass").turn("FRFR 1,0")
    held = {PRISONERS: (Prisoner(1, 0, "big"), Prisoner(1, 0, "follower"))}
    tower = Scene("tower inns", "tower/FFFF.1 5,5; FFFF 6,5", "follower 6,5:0 p1", slots=held)
    yield tower.turn("FFFF 0,1", "floor 5,5", "capture follower 6,5:0 p1")
    hands = {HANDS: (("base/CCCC", "inns/CCCC.1"), ("base/FRFR", "base/FFRR"))}
    yield Scene("inns", "CFFF 0,-1 r2", slots=hands, hand="2")


@cache
def situations():
    """A state for each kind of decision, and for each tool that it can offer."""
    found = {}
    for seed in range(20):
        luck, chance = random.Random(seed), Generator(seed)
        state = started(*GAMES[seed % len(GAMES)], chance)
        while decision := state.decision:
            tools = {(move.verb, tool_of(move)[1]) for move in decision.moves}
            if new := {(decision.kind, tool) for tool in tools} - found.keys():
                found |= dict.fromkeys(new, state.copy())
            state.apply(at_random(state, luck), chance)
    return [
        *{id(state): state for state in found.values()}.values(),
        *(s.state for s in too_rare_to_wait_for()),
    ]


def composer_for(state, sent=None):
    return Composer(state, PLAYERS, lambda: None, (sent if sent is not None else []).extend)


def targets_of(composer):
    return composer.dress(BoardScene(composer.draft.state, PLAYERS)).targets


def all_said(state):
    """Every explanation that a player could come upon at this decision."""
    composer = composer_for(state)
    said = [choice.explanation for choice in (*composer.choices, *composer.not_open)]
    said += [composer.confirm_explanation] if "confirm" in composer.handles else []
    for tool in [choice.id for choice in composer.choices if choice.id.startswith("tool")] or [None]:
        composer = composer_for(state)
        assert tool is None or composer.select(tool)
        said += [target.explanation for target in targets_of(composer)]
    return [*said, composer.rule.text]


def test_the_walk_meets_every_kind_of_decision():
    assert {state.decision.kind for state in situations()} == KINDS


@pytest.mark.parametrize("code", headings())
def test_every_choice_of_every_kind_has_words_of_its_own(code):
    for state in situations():
        with speaking(language("en")):
            english = all_said(state)
        with speaking(language(code)):
            said = all_said(state)
            stopgaps = {
                "",
                tr("Goes on without it."),
                *(plain_move(m, PLAYERS) for m in state.decision.moves),
            }
        assert len(said) > 1
        assert not stopgaps.intersection(said), state.decision.kind
        assert code == "en" or not set(said) & set(english), state.decision.kind
        assert not [
            text for text in said if "{" in text or (code[:2] == "zh" and re.search("[a-z]{3}", text))
        ]


def test_wherever_one_may_decline_a_button_says_yes():
    for state in situations():
        if PASS in state.decision.moves:
            composer = composer_for(state, sent := [])
            yes = [
                choice
                for choice in composer.choices
                if choice.id.startswith("move") and choice.id != "move pass"
            ]
            if state.decision.kind != "action":
                assert composer.select(yes[0].id), state.decision.kind
                assert (sent or composer.draft.moves)[0] != PASS


def test_confirming_gives_up_nothing_that_will_not_be_offered_again():
    declined_by_enter = {s.decision.kind for s in situations() if "confirm" in composer_for(s).handles}
    assert declined_by_enter == {"action", "abbey", "blank", "bridge", "ransom", "phantom", "turn-ferry"}


def compose_at_random(composer, luck):
    """Returns what the trial said just before it was confirmed."""
    cells = luck.choices(targets_of(composer), k=4)
    composer.choose(max(cells, key=lambda cell: len(composer.outcome(cell).points)))
    draft = composer.draft
    while draft.question and not (
        "confirm" in composer.handles and draft.passing_finishes() and luck.random() < 0.4
    ):
        composer.suggest([*draft.moves, at_random(draft.state, luck)])
    said = composer.trial
    composer.handle("confirm")
    return said


@pytest.mark.parametrize("preset", ["house", "published"])
def test_what_a_trial_says_is_what_it_then_scores(preset):
    luck, chance, checked = random.Random(1), Generator(1), Counter()
    state = started("grand", preset, {"followers": "14"}, chance)
    while state.decision:
        if state.decision.kind != "tile":
            state.apply(at_random(state, luck), chance)
            continue
        said = compose_at_random(composer_for(state, sent := []), luck)
        # Whatever is chosen later, a certain trial holds. Any other holds if all is declined.
        answer = partial(at_random, luck=luck) if said.certain else lambda state: state.decision.moves[0]
        events = [event for move in sent for event in state.apply(move)]
        while state.decision and state.new_cell:
            asked = state.decision
            events += state.roll(chance) if asked.player is None else state.apply(answer(state))
        if not said.certain and any(
            isinstance(e, WentHome) and e.cause in ("dragon", "message") for e in events
        ):
            continue
        awards = [event.award for event in events if isinstance(event, Scored)]
        paid = Counter((a.player, a.points) for a in awards if a.occasion != FINAL)
        for_features = Counter((a.player, a.points) for a in awards if a.occasion == COMPLETED)
        # A message, a robber or a show can add to it, by a later choice or draw.
        assert for_features <= Counter(said.points) <= paid, sent
        home = Counter(e.piece for e in events if isinstance(e, WentHome))
        scored = Counter(e.piece for e in events if isinstance(e, WentHome) and e.cause == "scored")
        assert scored <= Counter(said.leaving) <= home, sent
        checked[said.certain] += bool(said.points)
    assert min(checked[True], checked[False]) > 1


def test_a_rivals_points_are_told_as_soon_as_the_tile_lies_there():
    composer = composer_for(Scene(pieces="follower 0,0:0 p1").draw("CFFF").state)
    assert composer.trial.text == ""
    composer.suggest([parse_move("tile 0,-1 r2")])
    assert (composer.draft.question.kind, composer.trial.text) == (
        "action",
        "Bo +4 · coming home: Bo's follower",
    )


def test_points_that_the_dragon_could_still_prevent_are_told_with_a_warning():
    scene = Scene("dragon", pieces="follower 0,0:0 p1", slots={DRAGON: (0, 0)}).draw("dragon/CFFF.1")
    composer = composer_for(scene.state)
    composer.suggest([parse_move("tile 0,-1 r2")])
    assert composer.trial.text == "As things stand: Bo +4 · coming home: Bo's follower"


def test_a_figure_that_has_no_place_says_what_it_needs():
    composer = composer_for(Scene("mayor traders", pieces="follower 0,0:1 p1").lay("FRFR 1,0").state)
    why = {choice.label: choice.explanation for choice in composer.not_open}
    assert why.keys() == {"Builder", "Pig", "Mayor", "Wagon", "Barn"}
    assert why["Mayor"] == "He needs a free city."
    volcano = composer_for(Scene("dragon mayor").lay("dragon/FFFF 0,1").state)
    assert [choice.explanation for choice in volcano.not_open] == ["No figure may stand on this tile."]


def test_the_heading_and_the_rule_follow_the_tool():
    composer = composer_for(Scene("tower", "tower/FFFF.1 5,5").lay("tower/FFFF.1 0,1").state)
    assert (composer.words[0], composer.rule.chapter) == ("Ann, place a figure or leave it", "base")
    composer.select("tool floor")
    assert (composer.words[0], composer.rule.chapter) == ("Ann, choose a tower for the floor", "tower")


def test_a_barns_spot_tells_of_the_barn():
    scene = Scene("mayor", "FFFF 0,1; FFFF 1,1; FFFF 0,2").lay("FFFF 1,2")
    composer = composer_for(scene.state)
    composer.select("tool place barn")
    board = composer.dress(BoardScene(scene.state, PLAYERS, aids=True))
    (barn,) = board.targets
    caption = caption_at(board, Pointer(0j), barn).text
    assert ("4 a completed city" in caption, "Field ·" in caption) == (True, False)


def test_the_phantom_is_a_button_after_a_figure_and_no_question():
    composer = composer_for(Scene("phantom").draw("FRFR").state, sent := [])
    composer.suggest([parse_move("tile 1,0 r0"), parse_move("place follower 1,0:0")])
    assert composer.draft.question is None
    assert [composer.select(id_) for id_ in ("aside phantom", "move place phantom 1,0:1", "confirm")] == [
        True
    ] * 3
    assert str(sent[-1]) == "place phantom 1,0:1"


def test_the_yes_button_goes_through_the_features_in_turn_the_best_first():
    state = next(state for state in situations() if state.decision.kind == "market")
    features = {state.board.feature(move.spot) for move in state.decision.moves[1:]}
    composer, tried = composer_for(state), []
    for _ in features:
        assert composer.select(next(c.id for c in composer.choices if c.label.startswith("Ride out")))
        tried.append(composer.draft.moves[0].spot)
    assert set(map(state.board.feature, tried)) == features
    worths = [max(appraise(state, spot).now) for spot in tried]
    assert worths == sorted(worths, reverse=True) != worths[::-1]


def test_an_action_with_one_place_is_on_trial_as_soon_as_its_button_is_pressed():
    scene = Scene("dragon", pieces="follower 0,0:0 p0").draw("dragon/CFFC.1")
    composer = composer_for(scene.state)
    composer.suggest([parse_move("tile 0,-1 r2")])
    assert composer.confirming == "Confirm · No figure"
    composer.select("tool princess")
    assert (composer.draft.moves[-1].verb, composer.confirming) == ("princess", "")
    assert composer.trial.text == "coming home: your follower"


def test_no_tick_on_the_board_stands_for_a_no():
    composer = composer_for(Scene("bridges").draw("FFFF").state)
    composer.suggest([parse_move("tile 0,1 r0")])
    composer.select("aside bridge")
    board = composer.dress(BoardScene(composer.draft.state, PLAYERS))
    assert ("confirm" in composer.handles, "confirm" in board.handles) == (True, False)
    assert {target.move.verb for target in board.targets} == {"bridge"}


def test_the_counts_quarters_are_named_on_the_board():
    state = next(state for state in situations() if state.decision.kind == "enter")
    labels = [target.label for target in targets_of(composer_for(state))]
    assert labels == ["Castle quarter", "Market", "Blacksmith", "Cathedral quarter"]


def yes_button(state):
    return next(c for c in composer_for(state).choices if c.id.startswith("move") and c.id != "move pass")


def test_a_verb_that_two_decisions_share_has_each_ones_line():
    scene = Scene(
        "messages circles",
        "CFFF 5,5",
        "follower 0,0:1 p0; follower 0,0:0 p0; follower 5,5:0 p0",
        scores=[1, 0],
        messenger="off",
    )
    scene.state.put(piece("follower 0,0:3 p0"))
    scene.turn("CFFF 0,-1 r2").do("read", "message score-and-return")
    assert "its feature pays you" in yes_button(scene.state).explanation
    phantom = Scene("phantom").turn("CRFR 1,0", "place follower 1,0:0")
    assert yes_button(phantom.state).explanation.startswith("It claims another feature")


@pytest.mark.parametrize(("preset", "words"), [("house", "road, city or monastery"), ("published", "space")])
def test_the_robbers_line_follows_the_tables_rule(preset, words):
    assert words in yes_button(Scene("robbers", preset=preset).lay("robbers/FRFR 1,0").state).explanation


def test_a_road_at_a_lake_is_not_called_completed_before_the_ferry_is_set():
    composer = composer_for(Scene("ferries", "RRRR 1,0").lay("ferries/FRRR 2,0 r0").state)
    assert not [target for target in targets_of(composer) if "completed, so" in target.explanation]


def test_a_compulsory_princess_is_the_one_reason_given():
    scene = Scene("dragon mayor", pieces="follower 0,0:0 p1", princess="must").lay("dragon/CFFC.1 0,-1 r2")
    (why,) = composer_for(scene.state).not_open
    assert "the princess must" in why.explanation


def test_without_aids_no_line_counts():
    scene = Scene("mayor abbot", "FFFF 0,1; FFFF 1,1; FFFF 0,2", "abbot 0,1:0 p0", aids="off").lay(
        "CFFF 1,2 r1"
    )
    said = " ".join(all_said(scene.state))
    assert ("abbot comes home" in said, re.findall(r"\d+ so far|scores \d+\.", said)) == (True, [])
