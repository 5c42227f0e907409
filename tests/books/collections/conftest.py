import pytest

import dicebook
from tests.support import dicebook_command


@pytest.fixture
def collection(write):
    """Load the collection `c` from its keys, and from files that are given by their names."""

    def load(keys, files=(), more=""):
        for name, content in dict(files).items():
            write(f"game/{name}", content)
        return dicebook.load(write("game/rules.yml", f"collections:\n  c: {keys}\n{more}"))

    return load


@pytest.fixture
def checked():
    """What `check` says of the current folder."""
    return lambda status=0: dicebook_command("check", status=status).output
