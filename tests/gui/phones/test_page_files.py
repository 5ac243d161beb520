import re
import shutil
import subprocess
from dataclasses import fields, is_dataclass

import pytest

from gui.web.showing import page, pictures
from gui.web.site import STATIC


def test_the_pages_types_hold():
    if not (tsc := shutil.which("tsc")):
        pytest.skip("needs tsc: on Debian, apt install node-typescript")
    checked = subprocess.run([tsc, "-p", STATIC / "jsconfig.json"], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")


def test_the_page_and_the_computer_agree_on_what_is_sent():
    typedefs = re.findall(
        r"@typedef \{\{(.*?)\}\} (\w+)", (STATIC / "types.js").read_text("utf-8"), re.DOTALL
    )
    expected = {name: re.findall(r"(\w+): ", members) for members, name in typedefs}
    sent = {name: [f.name for f in fields(kind)] for name, kind in vars(page).items() if is_dataclass(kind)}
    assert sent == {name: expected[name] for name in sent}
    assert f"SIZES = {list(pictures.SIZES)};" in (STATIC / "dom.js").read_text("utf-8")
    limits = dict(re.findall(r"const (MAX_\w+) = (\d+);", (STATIC / "strips.js").read_text("utf-8")))
    assert limits == {name: str(getattr(pictures, name)) for name in ("MAX_PICTURES", "MAX_PIXELS")}


def test_no_script_makes_markup_of_text():
    scripts = "".join(path.read_text("utf-8") for path in STATIC.glob("*.js"))
    assert re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|eval\(", scripts) == []
