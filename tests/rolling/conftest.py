import pytest

from tests.language import programs
from tests.rolling.playing import RULES, scope_in


@pytest.fixture(scope="package")
def scope(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    (folder / "rules.yml").write_text(RULES)
    (folder / "programs.rules.yml").write_text(programs.RULES)
    return scope_in(folder)
