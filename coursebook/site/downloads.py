"""What an edition offers to download."""

from pathlib import Path

from coursebook import notebook as nb
from coursebook.setup_cell import adapt_setup
from coursebook.site.pages import Edition


def write_downloads(edition: Edition, folder: Path) -> None:
    for name, path in edition.sources().items():
        notebook = edition.download(path)
        adapt_setup(notebook, edition.language, None)
        target = folder / "notebooks" / f"{name}.ipynb"
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(nb.to_json(notebook), "utf-8")
