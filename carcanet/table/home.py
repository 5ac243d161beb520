import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """Where settings and saved games live. It may not exist yet."""
    return Path(os.environ.get("CARCANET_HOME") or platformdirs.user_data_dir("carcanet", appauthor=False))
