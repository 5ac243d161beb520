"""The picture of every design, in every rotation, against the design's data."""

from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from carcanet.engine.grid import COMPASS, HALF_SIDES, SIDES, turned
from carcanet.engine.tiles import CITY, FIELD, ROAD, read_tiles
from carcanet.expansions import DESIGNS, count
from carcanet.expansions.mayor_abbeys import ABBEY
from gui import art
from gui.art import tile
from gui.art.scene.squares import paint_squares
from gui.art.scene.things import pictured
from gui.expansions import all_looks
from gui.expansions.ferries import ferry

pytestmark = pytest.mark.usefixtures("qapp")

TURNS = range(4)
UNPICTURED = {mark for look in all_looks() for mark in look.unpictured}
# Carcassonne's cells show their land on their outer sides only, and are tested together.
BOXES = sorted({name.partition("/")[0] for name in DESIGNS} - {"count"})


@pytest.fixture(params=BOXES)
def box(request):
    return [design for name, design in DESIGNS.items() if name.startswith(f"{request.param}/")]


def picture(design, turns=0):
    return art.tile_pixmap(design, turns, 100).toImage()


def on_side(side, along, inside=0.5):
    """A point `along` a side, clockwise."""
    far, back = 100 - inside, 100 - along
    return QPointF(*((along, inside), (far, along), (back, far), (inside, back))[side % 4])


def ground(image, point):
    """Named by hue, so that these tests know nothing of the palette."""
    colour = image.pixelColor(int(point.x()), int(point.y()))
    hue = colour.hue()
    if 65 <= hue <= 130:
        return "F" if colour.value() > 150 else "hedge"
    if 190 <= hue <= 215:
        return "W"
    if 15 <= hue <= 55:
        return "R" if colour.saturation() < 80 else "C"
    return "*"


def sides_seen(image):
    letters = ""
    for side in range(4):
        left, middle, right = (ground(image, on_side(side, along)) for along in (30, 50, 70))
        if left != right:
            letters += "?"
        elif left == "F":
            letters += "F" if middle == "hedge" else middle
        else:
            letters += left
    return letters


def test_each_side_shows_what_the_data_says(box):
    for design in box:
        for turns in TURNS if design is not ABBEY else ():
            assert sides_seen(picture(design, turns)) == design.turned_sides(turns), (design, turns)


def test_the_side_check_notices_a_wrong_rotation():
    design = DESIGNS["river/CWRW"]
    assert [sides_seen(picture(design, turns)) == design.sides for turns in TURNS] == [True, *[False] * 3]


def edge(image, side):
    points = (on_side(side, along + 0.5) for along in range(12, 88))
    return [image.pixelColor(int(point.x()), int(point.y())) for point in points]


def seam(one, other):
    """The largest difference in colour where two edges meet."""
    pairs = zip(one, reversed(other), strict=True)
    return max(abs(a - b) for p, q in pairs for a, b in zip(p.getRgb(), q.getRgb(), strict=True))


def parted_in_the_middle(design, side):
    """A hedge or a wall ends there, which the neighbour cannot know of."""
    kind = {"C": CITY, "F": FIELD}.get(design.sides[side])
    return sum(s.kind == kind and any(t[0] == SIDES[side] for t in s.touches) for s in design.segments) > 1


def test_matching_sides_join_without_a_seam(box):
    model = picture(DESIGNS["river/CWRW"])
    models = {"C": edge(model, 0), "W": edge(model, 1), "R": edge(model, 2)}
    models["F"] = edge(picture(DESIGNS["base/FFFF"]), 0)
    assert seam(models["R"], models["F"]) > 100
    for design in box:
        for side, letter in enumerate(design.sides):
            if letter in models and not parted_in_the_middle(design, side):
                for turns in TURNS:
                    shown = edge(picture(design, turns), side + turns)
                    assert seam(shown, models[letter]) < 64, (design, side, turns)


def reached(design, turns, index, facing):
    """The sides, or for a field half-sides, at which a region meets the edge, named as if turned `facing`."""
    region = art.region(design, turns, index)
    names = set()
    for side in range(4):
        for along in (*range(9, 44, 4), 50, *range(59, 94, 4)):
            if region.contains(on_side(side + facing, along)):
                if design.segments[index].kind != FIELD:
                    names.add(SIDES[side])
                elif along != 50:
                    names.add(HALF_SIDES[2 * side + (along > 50)])
    return names


def test_each_region_reaches_exactly_what_its_segment_touches(box):
    for design in box:
        for index, segment in enumerate(design.segments):
            for turns in TURNS:
                assert reached(design, turns, index, turns) == set(segment.touches), (design, index, turns)


def test_the_region_check_notices_a_wrong_rotation():
    design = DESIGNS["base/CFRR"]
    for index, segment in enumerate(design.segments):
        assert reached(design, 1, index, 0) != set(segment.touches)


def cities_bordered(design, field):
    """The cities along whose wall a field runs for some way, not just at a corner of the tile."""
    region = art.region(design, 0, field)
    rim = [region.pointAtPercent(step / 200) for step in range(200)]
    rim = [point for point in rim if min(point.x(), 100 - point.x()) + min(point.y(), 100 - point.y()) > 20]
    cities = {
        i: art.region(design, 0, i) for i, segment in enumerate(design.segments) if segment.kind == CITY
    }
    return {
        index
        for index, city in cities.items()
        if sum(city.intersects(QRectF(p.x() - 1, p.y() - 1, 2, 2)) for p in rim) * region.length() / 200 > 10
    }


def test_each_field_borders_exactly_its_cities(box):
    for design in box:
        for index, segment in enumerate(design.segments):
            if segment.kind == FIELD:
                assert cities_bordered(design, index) == set(segment.cities), (design, index)


def test_the_border_check_notices_data_that_cannot_be_drawn():
    (design,) = read_tiles("test", "CRFR 1 city N; road E W; field ENE WNW; field ESE S WSW by 0")
    assert [cities_bordered(design, field) for field in (2, 3)] == [{0}, set()]


def owners(design, turns, point):
    return [i for i in range(len(design.segments)) if art.region(design, turns, i).contains(point)]


def test_each_anchor_lies_in_its_own_region_and_no_other(box):
    for design in box:
        for turns in TURNS:
            for index in range(len(design.segments)):
                assert owners(design, turns, art.anchor(design, turns, index)) == [index], (design, turns)


def test_the_anchor_check_notices_a_wrong_rotation():
    design = DESIGNS["base/CFRR"]
    assert owners(design, 2, art.anchor(design, 0, 0)) != [0]


def test_click_targets_neither_overlap_nor_leave_the_tile(box):
    for design in box:
        anchors = [art.anchor(design, 0, index) for index in range(len(design.segments))]
        points = [complex(point.x(), point.y()) for point in anchors]
        assert all(abs(a - b) >= 18 for a, b in combinations(points, 2)), design
        assert all(7 <= value <= 93 for point in points for value in (point.real, point.imag)), design


def unmarked(design):
    """The design without each of its marks in turn."""
    for mark in design.marks.keys() - UNPICTURED:
        yield replace(design, marks={name: value for name, value in design.marks.items() if name != mark})
    for index, segment in enumerate(design.segments):
        if segment.kind != count.QUARTER and {*segment.marks} - UNPICTURED:
            segments = list(design.segments)
            segments[index] = segment._replace(marks=())
            yield replace(design, segments=tuple(segments))


def test_each_mark_changes_the_picture():
    for design in DESIGNS.values():
        # The blank is drawn as it is for having no segments.
        for plain in unmarked(design) if design.segments else ():
            assert picture(plain) != picture(design), design


def test_a_copy_of_a_design_has_the_same_picture():
    for name in ("base/CCCC", "inns/CFFF", "dragon/CRRR"):
        assert picture(replace(DESIGNS[name])) == picture(DESIGNS[name])


def test_no_two_marks_look_alike():
    # The same id gives the same houses and trees, so only the marks can differ.
    lines = [
        f"city N E S W +{mark}" for mark in ("shield", "cathedral", "wine", "grain", "cloth", "princess")
    ]
    marks = {f"{name}={value}" for design in DESIGNS.values() for name, value in design.marks.items()}
    marks -= {f"{mark}=" for mark in UNPICTURED}
    lines += [f"field N E S W; +{mark}" for mark in marks - {"blank=", "lake=", "spring=", "river-end="}]
    images = [picture(*read_tiles("test", f"X 1 {line}")) for line in lines]
    assert all(a != b for a, b in combinations(images, 2))


def pixels_where(image, wanted):
    return [complex(x, y) for x in range(100) for y in range(100) if wanted(image.pixelColor(x, y))]


@pytest.mark.parametrize("name", ["inns/CFCC", "dragon/CCCF"])
def test_a_shield_is_in_its_own_city(name):
    design = DESIGNS[name]
    city = next(index for index, segment in enumerate(design.segments) if "shield" in segment.marks)
    for turns in TURNS:
        blue = pixels_where(picture(design, turns), lambda c: 210 < c.hue() < 230 and c.saturation() > 190)
        middle = sum(blue) / len(blue)
        assert owners(design, turns, QPointF(middle.real, middle.imag)) == [city]


@pytest.mark.parametrize("name", ["flier/FFFF.1", "flier/FFFF.2"])
def test_the_arrow_points_the_way_of_the_flight(name):
    design = DESIGNS[name]
    for turns in TURNS:
        image = picture(design, turns)
        red = pixels_where(image, lambda c: c.red() > 200 and c.green() < 70)
        glider = pixels_where(image, lambda c: 190 < c.hue() < 215 and c.saturation() > 80)
        way = sum(red) / len(red) - sum(glider) / len(glider)
        nearest = min(
            COMPASS, key=lambda d: abs(complex(*COMPASS[d]) / abs(complex(*COMPASS[d])) - way / abs(way))
        )
        assert nearest == turned(design.marks["flight"], turns)


def test_a_ferry_covers_the_water_towards_its_two_sides_only():
    design = DESIGNS["ferries/RRRR"]
    for route in map("".join, combinations(SIDES, 2)):
        image = picture(design, 1)
        with QPainter(image) as painter:
            paint_squares(painter, pictured([ferry((0, 0), design, 1, route)]))
        dry = [name for side, name in enumerate(SIDES) if ground(image, on_side(side, 50, 40)) != "W"]
        assert "".join(dry) == route


@pytest.mark.parametrize(
    ("name", "route"), [("base/RRRR", "NS"), ("ferries/FRRR", "NS"), ("ferries/RRRR", "NN")]
)
def test_a_ferry_needs_a_lake_and_two_of_its_roads(name, route):
    with pytest.raises(ValueError, match="no ferry route"):
        ferry((0, 0), DESIGNS[name], 0, route)


def test_painting_keeps_to_the_square_and_restores_the_painter():
    image = QImage(120, 120, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(10, 10)
        before = painter.transform(), painter.pen(), painter.brush(), painter.hasClipping()
        art.paint_tile(painter, DESIGNS["river/CWRW"], 1)
        assert (painter.transform(), painter.pen(), painter.brush(), painter.hasClipping()) == before
    for x in range(120):
        for y in range(120):
            assert image.pixelColor(x, y).alpha() == (255 if 10 <= x < 110 and 10 <= y < 110 else 0)


def test_tiles_leave_no_hairline_at_a_fractional_scale():
    image = QImage(150, 40, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(0.413, 0.413)
        for _ in range(4):
            art.paint_tile(painter, DESIGNS["base/FCFC.2"], 0)
            painter.translate(art.TILE, 0)
    assert {image.pixelColor(x, y).alpha() for x in range(150) for y in range(40)} == {255}


def test_the_cache_keeps_the_latest_pictures_within_its_bound(monkeypatch):
    monkeypatch.setattr(tile, "_cache", tile._PixmapCache())
    monkeypatch.setattr(tile, "PIXMAP_CACHE_BYTES", 2 * 4 * 32**2)

    def key(turns):
        return art.tile_pixmap(DESIGNS["base/CFRR"], turns, 32).cacheKey()

    first, second, _, _ = key(0), key(1), key(0), key(2)
    assert key(0) == first
    assert key(1) != second


def test_a_caller_cannot_spoil_a_cached_picture():
    design = next(d for d in DESIGNS.values() if any(segment.kind == ROAD for segment in d.segments))
    before = picture(design).copy()
    art.tile_pixmap(design, 0, 100).fill(QColor("red"))
    assert picture(design) == before


def test_carcassonne_shows_its_outer_sides_and_keeps_figures_on_their_own_land():
    for (x, y), design in count.CELLS.items():
        seen = sides_seen(picture(design))
        for side, (dx, dy) in enumerate(COMPASS[name] for name in SIDES):
            assert (x + dx, y + dy) in count.CELLS or seen[side] == design.sides[side], design
        for index, segment in enumerate(design.segments):
            if segment.kind != count.QUARTER:
                assert owners(design, 0, art.anchor(design, 0, index)) == [index], design


@pytest.mark.parametrize("name", ["base/FFFF", "base/FCFC.1", "tower/FFFF.1", "river/FWFW"])
def test_a_bridge_shows_as_a_road_and_moves_no_figure_beneath_it(name):
    plain = DESIGNS[name]
    bridged, road = plain.with_road(0), len(plain.segments)
    for turns in TURNS:
        assert sides_seen(picture(bridged, turns)) == bridged.turned_sides(turns)
        assert reached(bridged, turns, road, turns) == {"N", "S"}
        assert road in owners(bridged, turns, art.anchor(bridged, turns, road))
        assert all(art.anchor(bridged, turns, i) == art.anchor(plain, turns, i) for i in range(road))
