"""Building a small site that the tests of one module share."""

from contextlib import chdir
from textwrap import dedent

from tests.support import dicebook_command

CONFIG = """\
site_name: Test
use_directory_urls: false
theme: {name: material, font: false}
plugins: [search, dicebook]
"""


def built_site(folder, docs, more_config=""):
    """`docs` has the text of each file, by its path under the docs folder."""
    for name, text in docs.items():
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / name).write_text(dedent(text))
    (folder / "mkdocs.yml").write_text(CONFIG + more_config)
    with chdir(folder):
        dicebook_command("build")
    return folder / "site"
