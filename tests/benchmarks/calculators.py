"""What a calculator of 10,000 combinations, or a builder, adds to a cold build, and to its page."""

import shutil
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import DICEBOOK, process, report

_CALCULATORS = {
    "a pool of up to 100 dice": """
    inputs: {dice: 1..100, need: 1..100}
    results:
      Chance: chance(count(dice d 6, 5..) >= need)""",
    "four inputs, a figure and bands": """
    inputs: {dice: 1..10, faces: 3..12, bonus: 0..9, target: 11..20}
    results:
      Mean: mean(dice d faces + bonus)
      Result:
        roll: dice d faces + bonus - target
        bands: {-1-: Miss, 0-4: Hit, 5+: Critical}""",
    "a builder of nine stats, each of 20 choices": """
    inputs: {a: 1..20, b: 1..20, c: 1..20, e: 1..20, f: 1..20, g: 1..20, h: 1..20, i: 1..20, j: 1..20}
    values: {spent: 'sum([s * s for s in [a, b, c, e, f, g, h, i, j]])'}
    results:
      Points left: 1000 - spent
    checks:
      budget: {that: spent <= 1000, says: "That is {spent - 1000} too many."}""",
}


def _built(project, text):
    """A cold build's run, and the size of the page."""
    book = project / "docs" / "odds"
    book.mkdir(exist_ok=True)
    (book / "rules.yml").write_text(f"calculators:\n  ask:{text}\n" if text else "title: Odds\n")
    (book / "index.md").write_text("# Odds\n\n" + '{{ show("ask") }}\n' * bool(text))

    def forget():
        shutil.rmtree(project / ".cache", ignore_errors=True)

    built = process([*DICEBOOK, "build"], project, repeats=3, before=forget)
    return built, (project / "site" / "odds" / "index.html").stat().st_size


def run():
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        process([*DICEBOOK, "new", project])
        plain, plain_size = _built(project, "")
        for name, text in _CALCULATORS.items():
            built, size = _built(project, text)
            files = [path.stat().st_size for path in project.glob("site/assets/dicebook/answers/*")]
            report(f"{name}: seconds added", built.seconds - plain.seconds, "<", 3)
            report(f"{name}: CPU seconds added", built.cpu_seconds - plain.cpu_seconds)
            report(f"{name}: kB added to the page", (size - plain_size) / 1000, "<", 200)
            report(f"{name}: kB in the largest file of answers", max(files) / 1000)
            report(f"{name}: kB in all of them", sum(files) / 1000)
