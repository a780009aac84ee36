"""Where the worked lessons and their figures are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them inside the package. In a checkout they lie beside it.
ROOT = PACKAGE / "material" if (PACKAGE / "material").is_dir() else PACKAGE.parent


def lessons() -> list[Path]:
    return sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
