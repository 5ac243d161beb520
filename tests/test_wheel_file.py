"""The built wheel, used from outside the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IN_CHINESE = """
import gui.art, gui.i18n, gui.window.app
app = gui.window.app.application()
gui.i18n.use_language("zh_TW")
print(ascii(gui.i18n.tr("Follower")), gui.art.figure_pixmap("dragon", 8).width(), gui.__file__)
"""


def test_the_wheel_hosts_a_game_and_carries_the_art_the_page_and_translations(tmp_path):
    site = tmp_path / "site"

    def run(*arguments):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()[-1]

    run("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    assert run("-c", IN_CHINESE) == f"{'米寶'!a} 8 {site / 'gui' / '__init__.py'}"
    assert sorted(os.listdir(site / "gui/web/static")) == sorted(os.listdir(ROOT / "gui/web/static"))
    flags = "--headless --autoplay random --bots random --bind 127.0.0.1 --port 0 --no-discovery --json"
    assert json.loads(run("-m", "carcanet", "host", *flags.split()))["over"]
