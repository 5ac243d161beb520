"""Figures, the wheel, the icon and the sheet."""

import cmath
import math
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from carcanet.engine.tiles import KINDS
from carcanet.expansions import DESIGNS, EXPANSIONS, make_setup, new_state
from carcanet.expansions.previews import holdings
from gui import art
from gui.art.drawings import paint_layers
from gui.art.emblems import EMBLEMS
from gui.art.paths import qpoint
from gui.expansions import all_looks, look_of, wheel_picture
from scripts import tile_sheet

pytestmark = pytest.mark.usefixtures("qapp")

UNPICTURED = {mark for look in all_looks() for mark in look.unpictured}
CARVED = [figure for look in all_looks() for figure in look.carvings]
CROWNS = (1, 2, 1, 2, 1, 2)


def painted(figure, colour=None, lying=False):
    image = QImage(64, 64, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        art.paint_figure(painter, figure, QPointF(32, 32), 36, colour, lying)
    return image


def pixels(image, wanted):
    size = range(image.width())
    return {(x, y) for x in size for y in size if wanted(image.pixelColor(x, y))}


def covered(image):
    return pixels(image, lambda colour: colour.alpha() > 128)


def test_every_figure_has_its_own_picture():
    images = [painted(figure, "red") for figure in (*art.FIGURES, *CARVED)]
    assert all(len(covered(image)) > 200 for image in images)
    assert all(a != b for a, b in combinations(images, 2))


def test_icons_are_not_cut_off():
    for figure in (*art.FIGURES, *CARVED):
        image = art.figure_pixmap(figure, 48, "blue").toImage()
        assert not {0, 47} & {value for point in covered(image) for value in point}, figure


def test_the_big_follower_is_larger_and_a_farmer_is_lower():
    def height(image):
        return len({y for _, y in covered(image)})

    assert len(covered(painted("big"))) > 1.5 * len(covered(painted("follower")))
    assert height(painted("follower", lying=True)) < 0.9 * height(painted("follower"))


@pytest.mark.parametrize("figure", [*art.PLAYER_FIGURES, *(name for name in CARVED if name != "phantom")])
def test_each_colour_has_its_own_symbol(figure):
    # Where the body's colour is left showing, whatever that colour is.
    bodies = [pixels(painted(figure, name), colour.__eq__) for name, colour in art.PLAYER_COLOURS.items()]
    assert all(len(a ^ b) > 10 for a, b in combinations(bodies, 2))


@pytest.mark.parametrize(("figure", "colour"), [("unicorn", None), ("follower", "mauve")])
def test_an_unknown_name_is_refused(figure, colour):
    with pytest.raises(ValueError, match=colour or figure):
        painted(figure, colour)


def test_pig_and_crown_places_lie_in_their_sectors_on_painted_crowns():
    image = QImage(200, 200, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(100, 100)
        painter.scale(wheel_picture.WIDTH, wheel_picture.WIDTH)
        painter.translate(-50, -50)
        paint_layers(painter, wheel_picture.LAYERS)
    for sector, crowns in enumerate(CROWNS):
        places = [qpoint(wheel_picture.crown_point(sector, crown)) for crown in range(crowns)]
        for place in (*places, qpoint(wheel_picture.pig_point(sector))):
            bearing = math.degrees(cmath.phase(complex(-place.y(), place.x())))
            assert round(bearing / 60) % 6 == sector
        for place in places:
            gold = image.pixelColor((place + QPointF(100, 100)).toPoint())
            assert 40 < gold.hue() < 55
            assert gold.saturation() > 180
        with pytest.raises(ValueError, match="no crown"):
            wheel_picture.crown_point(sector, crowns)


def test_the_icon_fills_its_smallest_size():
    assert len(covered(art.app_icon().pixmap(16).toImage())) > 200


def test_the_sheet_is_written(tmp_path):
    out = tmp_path / "sheet.png"
    assert tile_sheet.main([str(out), "--set", "river", "--set", "figures", "--size", "40", "--spots"]) == 0
    assert QImage(str(out)).width() > 8 * 40


def test_a_sheet_that_cannot_be_written_is_reported(tmp_path, capsys):
    assert tile_sheet.main([str(tmp_path / "missing" / "sheet.png"), "--set", "blank"]) == 1
    assert "Cannot write" in capsys.readouterr().err


@pytest.mark.parametrize("name", EXPANSIONS)
def test_no_expansion_of_the_game_makes_do_with_lettered_discs(name):
    part, look = EXPANSIONS[name], look_of(name)
    brought = {*look.pictures, *look.carvings}
    marks = {mark for design in part.tiles for holder in (design, *design.segments) for mark in holder.marks}
    marks |= {segment.kind for design in part.tiles for segment in design.segments} - {*KINDS}
    assert marks - {*EMBLEMS, *brought, *UNPICTURED, "lake", "spring", "river-end"} == set()
    things = {*holdings(new_state(make_setup([name]), 2), 0), look_of(name).icon}
    assert things - {*art.FIGURES, *brought, *DESIGNS} == set()
