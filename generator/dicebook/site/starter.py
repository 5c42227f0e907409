"""`new`: a small project that builds at once."""

from __future__ import annotations

import json
from importlib import metadata
from pathlib import Path

from dicebook import files
from dicebook.books.json_schema import rule_file_schema
from dicebook.problems import Place, Problem, Problems
from dicebook.render.sandbox import TEMPLATES
from dicebook.values.labels import as_title


def schema_text() -> str:
    return json.dumps(rule_file_schema(), indent=1, ensure_ascii=False) + "\n"


def create(folder: Path) -> list[Path]:
    """Write the starter project, unless any of its files is already there."""
    title = as_title(folder.resolve().name.replace("-", " "))
    blanks = {"TITLE": json.dumps(title, ensure_ascii=False)[1:-1], "REQUIREMENT": _requirement()}
    contents = {folder / "rules.schema.json": schema_text()}
    for path in files.walk(TEMPLATES / "starter"):
        # Packaging tools treat hidden files specially, so these are stored as dot-name.
        name = path.relative_to(TEMPLATES / "starter").as_posix().replace("dot-", ".")
        text = path.read_text("utf-8")
        for blank, value in blanks.items():
            text = text.replace(f"%{blank}%", value)
        contents[folder / name] = text
    hint = "choose a new folder; nothing was written"
    Problems(
        Problem("this file is already there", hint, Place(files.shown(path)))
        for path in contents
        if path.is_symlink() or path.exists()
    ).raise_errors()
    for path, text in contents.items():
        files.write(path, text.encode())
    return sorted(contents)


def _requirement() -> str:
    """How another machine can install the Dicebook that is running here."""
    distribution = metadata.distribution("dicebook")
    origin = json.loads(distribution.read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and not origin["url"].startswith("file:"):
        return f"dicebook @ git+{origin['url']}@{origin['vcs_info']['commit_id']}"
    return f"dicebook=={distribution.version}"
