"""Names that have moved since the first release. Programs can still import them from where they were."""

from importlib import import_module

from carcanet.lazy import lazy_exports

# By the module that they have left, the modules that have them now.
OLD_NAMES = {
    "carcanet.expansions.previews": {
        "carcanet.expansions.messages": ["message_points", "message_prospects"],
        "carcanet.expansions.sheep": ["flock_size"],
    },
    "gui.board.hover": {"gui.expansions.wheel": ["wheel_text"]},
    "gui.board.marks": {"gui.board.handles": ["HANDLE_RADIUS", "paint_handle"]},
    "gui.board.targets": {"gui.expansions.ferries": ["ROUTE"]},
    "gui.board.tokens": {"gui.expansions.wheel": ["WHEEL_CENTRE", "crown_point", "has_wheel"]},
}
# Modules that are gone, with what holds their names now and those that have changed.
OLD_MODULES = {"carcanet.table.controls": (("carcanet.table.table",), {"TableControls": "Table"})}


def keep_old_names(module: str) -> None:
    # Not defined in the module itself, where it would make the type checker accept any name.
    vars(import_module(module))["__getattr__"] = lazy_exports(module, OLD_NAMES[module])
