"""The reference data, which lives beside the checkout and is not part of it."""

from pathlib import Path

import pytest

from carcanet.expansions.catalogue import ALL

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_reference = pytest.mark.skipif(not SHARED.is_dir(), reason="the reference data (../shared) is absent")

# The expansions that the `all` set chooses from. They share their marks and pictures.
CLASSIC = {*ALL, "wheel"}
