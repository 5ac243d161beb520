"""Typing Chinese under fcitx5. Qt's wheels have no plug-in for it, but it also answers as IBus's portal."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager


def for_fcitx(environment: Mapping[str, str]) -> dict[str, str]:
    """The variables to set. Empty where the desktop has chosen another input method, or Wayland's own."""
    name = "QT_IM_MODULES" if environment.get("QT_IM_MODULES") else "QT_IM_MODULE"
    chosen = environment.get(name, "")
    on_wayland = environment.get("WAYLAND_DISPLAY") and environment.get("QT_QPA_PLATFORM") != "xcb"
    if chosen in ("", "xim") and not on_wayland:
        chosen = environment.get("XMODIFIERS", "").removeprefix("@im=")
    modules = ["ibus" if module.startswith("fcitx") else module for module in chosen.split(";")]
    return {name: ";".join(modules), "IBUS_USE_PORTAL": "1"} if "fcitx" in chosen else {}


@contextmanager
def reaching_fcitx() -> Iterator[None]:
    """While Qt starts, and no longer, so that a program which we open gets the desktop's own choice."""
    changes = for_fcitx(os.environ)
    before = {name: os.environ[name] for name in changes if name in os.environ}
    os.environ.update(changes)
    try:
        yield
    finally:
        for name in changes:
            del os.environ[name]
        os.environ.update(before)
