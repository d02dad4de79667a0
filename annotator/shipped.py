"""Where the rubrics and the theme are, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parent

RUBRICS = _ROOT / "rubrics"
STREAMLIT_CONFIG = _ROOT / ".streamlit" / "config.toml"
