"""Reads what a page shows at each of its steps."""

from pathlib import Path
from typing import Any

from playwright.sync_api import Page

SCRIPT = Path(__file__).with_suffix(".js").read_text()


def steps_of(page: Page) -> list[dict[str, Any]]:
    """Step through the page. `steps.js` names the keys of each step."""
    steps: list[dict[str, Any]] = page.evaluate(SCRIPT)
    assert steps
    return steps
