"""Collections of up to 5,000 entries: building their site, and filtering them in a browser."""

import random
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.measuring import DICEBOOK, process, report

_FEW, _MANY = 1250, 5000
_ROUNDS = 5
_HEADINGS = ("Name", "Level", "Hit Points", "Damage", "Range", "Kind", "Tags", "Text")
_WORDS = [
    "ash",
    "bog",
    "crag",
    "dusk",
    "ember",
    "fen",
    "gale",
    "hollow",
    "iron",
    "marsh",
    "night",
    "reed",
    "salt",
    "thorn",
    "wick",
]
# From the reader's action until the frame after it has been drawn.
_TIMED = """async ([selector, value]) => {
    const control = document.querySelector(selector), started = performance.now();
    if (value === null) control.click();
    else {
        control.value = value;
        control.dispatchEvent(new Event("input", {bubbles: true}));
    }
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - started;
}"""
_ACTIONS = {
    "filter by words": (".db-search > input", ["e", "salt", "iron fen", ""]),
    "filter by a choice": ("select[aria-label=Kind]", ["ash", "bog", ""]),
    "filter by a range": ("input[aria-label='Hit Points from']", ["5", "150", ""]),
    "sort": (".db-collection th:nth-child(3)", [None, None]),
}


def _entries(count):
    chance = random.Random(1)
    for number in range(count):
        yield (
            f"{chance.choice(_WORDS).title()} {chance.choice(_WORDS)} {number}",
            str(chance.randint(0, 20)),
            f"{chance.randint(1, 300)} ({chance.randint(1, 20)}d8)",
            f"{chance.randint(1, 4)}d{chance.choice([4, 6, 8, 10])}+{chance.randint(1, 5)}",
            chance.choice(["Touch", "30 feet", "120 feet", "1 mile"]),
            chance.choice(_WORDS),
            "; ".join(chance.sample(_WORDS, 2)),
            " ".join(chance.choices(_WORDS, k=40)),
        )


def _generate(project, count, source):
    process([*DICEBOOK, "new", project])
    book = project / "docs" / "bestiary"
    (book / "pages").mkdir(parents=True)
    (book / "rules.yml").write_text(f"collections:\n  beasts: {source}\n")
    if source == "beasts.csv":
        rows = (_HEADINGS, *_entries(count))
        (book / source).write_text("".join(",".join(row) + "\n" for row in rows))
        return
    for name, *fields, text in _entries(count):
        lines = (
            f"**{label}:** {value}" for label, value in zip(_HEADINGS[1:], fields, strict=False)
        )
        (book / source / f"{name}.md").write_text("\n\n".join([f"# {name}", *lines, text]))


def _in_browser(address):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 375, "height": 700})
        page.goto(address)
        assert page.locator(".db-search output").inner_text() == f"{_MANY} of {_MANY}"
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        for action, (selector, values) in _ACTIONS.items():
            before = _cpu_seconds(tools)
            rounds = [
                [page.evaluate(_TIMED, [selector, v]) for v in values] for _ in range(_ROUNDS)
            ]
            spent = (_cpu_seconds(tools) - before) / (_ROUNDS * len(values))
            slowest = max(map(statistics.median, zip(*rounds, strict=True)))
            report(f"{_MANY} entries: {action}, ms", slowest, "<", 100)
            report(f"{_MANY} entries: {action}, ms of the page's CPU", spent * 1000)


def _cpu_seconds(tools):
    metrics = tools.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def run():
    for source, name in (("beasts.csv", "CSV"), ("pages", "pages")):
        builds = {}
        for count in (_FEW, _MANY):
            with tempfile.TemporaryDirectory() as scratch:
                project = Path(scratch, "project")
                _generate(project, count, source)
                builds[count] = built = process([*DICEBOOK, "build"], project)
                report(f"{count} entries from {name}: cold, seconds", built.seconds)
                report(f"{count} entries from {name}: CPU seconds", built.cpu_seconds)
                report(f"{count} entries from {name}: MB", built.megabytes, "<", 400)
                if count == _MANY and name == "CSV":
                    _in_browser((project / "site/bestiary/beasts/index.html").as_uri())
        growth = builds[_MANY].cpu_seconds / builds[_FEW].cpu_seconds / (_MANY / _FEW)
        report(f"from {name}: CPU time for each entry, {_MANY} over {_FEW}", growth, "<=", 1.2)
