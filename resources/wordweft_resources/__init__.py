"""The files that ship with Wordweft."""

from pathlib import Path

_ROOT = Path(__file__).parent
FONTS = _ROOT / "fonts"
ICONS = _ROOT / "icons"
SAMPLES = _ROOT / "samples"
WEIGHTS = _ROOT / "weights"
