import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":
    # Without a screen, Qt does not find Windows's fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.join(os.environ["WINDIR"], "Fonts"))

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real settings, keys or autosaves."""
    path = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CARCANET_HOME", str(path))
    return path
