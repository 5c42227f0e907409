"""`diff` follows the pages that a book reads."""

import json

from tests.changes.test_diff import diff, git


def moved():
    report = json.loads(diff("--format", "json").stdout)
    return {
        item["expression"]: [
            (figure["row"], *(figure[side] and figure[side]["text"] for side in ("old", "new")))
            for figure in item["figures"]
        ]
        for item in report["moved"]
    }


def commit():
    git("init"), git("add", "."), git("commit", "-m", "First")


def test_a_collections_entries_are_matched_by_name(project):
    project("docs/pool/more.rules.yml", "collections: {beasts: {from: beasts}}")
    for name, hp in [("Mole", 2), ("Stoat", 4), ("Vole", 1)]:
        project(f"docs/pool/beasts/{name}.md", f"---\nhp: {hp}\n---\n# {name}\n")
    commit()
    assert moved() == {}
    project("docs/pool/beasts/Stoat.md", "---\nhp: 5\n---\n# Stoat\n")
    project("docs/pool/beasts/Mole.md", "").unlink()
    assert sorted(moved()["beasts"]) == [
        ("Mole hp", "2", None),
        ("Mole name", "Mole", None),
        ("Stoat hp", "4", "5"),
    ]
