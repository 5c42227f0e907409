"""Using the theme's search box."""

from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import expect

_RESULTS = """items => items.map((item) => {
  const best = [...item.querySelectorAll(":scope > a")].at(-1);
  const snippet = [...best.querySelectorAll("p")].map((passage) => passage.textContent).join(" ");
  return [best.href, item.querySelector(".db-result-book")?.textContent ?? "", snippet];
})"""


class Found(NamedTuple):
    address: str
    book: str
    snippet: str

    @property
    def page(self):
        return PurePosixPath(urlsplit(self.address).path).stem

    @property
    def place(self):
        """The page's path in its site, and the section."""
        parts = urlsplit(self.address)
        return f"{parts.path.rpartition('/site/')[2]}#{parts.fragment}".removesuffix("#")


def search(page, query):
    """The results that are drawn for a query, which must differ from the last one."""
    box, count = page.locator("input[name=query]"), page.locator(".md-search-result__meta")
    waiting = page.evaluate(
        "JSON.parse(__config.textContent).translations['search.result.placeholder']"
    )
    count.evaluate("(count, text) => count.textContent = text", waiting)
    box.fill(query)
    box.press("End")  # the theme listens for keys
    expect(count).not_to_have_text(waiting, timeout=30_000)
    return [
        Found(*found) for found in page.locator(".md-search-result__item").evaluate_all(_RESULTS)
    ]
