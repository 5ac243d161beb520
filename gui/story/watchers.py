"""What is said of those who watch, and of those who ask to."""

from collections.abc import Sequence

from carcanet.table import Watcher
from gui.i18n import listed, tr


def knock_text(watcher: Watcher) -> str:
    return tr("{who} asks to watch.", who=watcher.name)


def more_knocks_text(count: int) -> str:
    return tr("{count:# more asks|# more ask} to watch.", count=count)


def watching_text(watchers: Sequence[Watcher]) -> str:
    return tr("Watching: {who}", who=listed([watcher.name for watcher in watchers]))
