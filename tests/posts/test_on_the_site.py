"""A post that is also a page of the site keeps there what its marker keeps."""

from tests.posts.blogging import pipes
from tests.support import POOL_RULES, Html, dicebook_command


def test_the_authors_own_column_is_on_the_site_beside_current_figures(project, tmp_path):
    post = project("docs/news.md", pipes("Dice,5,Feel", "1d,33%,poor", "2d,55.6%,fair"))
    dicebook_command("adopt", post, "--write")
    for sides, figures in (("6", ["33%", "55.6%"]), ("8", ["50.0%", "75.0%"])):
        project("docs/pool/rules.yml", POOL_RULES.replace("sides: 6", f"sides: {sides}"))
        dicebook_command("build")
        ((_, *rows),) = Html((tmp_path / "site/news.html").read_text()).tables
        assert rows == [["1d", figures[0], "poor"], ["2d", figures[1], "fair"]]
