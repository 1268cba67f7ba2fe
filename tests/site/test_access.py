"""axe-core on every lesson: Chinese in the light theme on a phone, English in the dark one."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from support import HOMEWORK, ROOT

PAGES = [f"chapters/{path.stem}.html" for path in sorted((ROOT / "chapters").glob("*.ipynb"))]
PAGES += [f"exercises/{HOMEWORK}.html", f"solutions/{HOMEWORK}.html", "search.html?q=gini"]


@pytest.mark.parametrize(("edition", "theme", "width"), [("", "light", 375), ("en/", "dark", 1280)])
@pytest.mark.parametrize("address", PAGES)
def test_no_serious_fault(visit, address, edition, theme, width):
    page = visit(edition + address, width=width, color_scheme=theme)
    assert page.get_attribute("html", "data-theme") == theme
    page.evaluate("document.querySelectorAll('details.quiz').forEach((d) => (d.open = true))")
    found = Axe().run(page, context="main").response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious] == []
