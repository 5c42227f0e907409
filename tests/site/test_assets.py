import json
import shutil
import subprocess

from dicebook.render.sandbox import Templates
from dicebook.site.assets import ASSETS, EMBED_ASSETS, published_assets
from tests.posts.test_engines import PACKAGES
from tests.support import needs

SCRIPT = "assets/dicebook/elements.js"


SYNTAX_TREES = """
const placeless = (key, value) => (key === "start" || key === "end" ? undefined : value);
const tree = (code) => require("acorn").parse(code, { ecmaVersion: "latest" });
const scripts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(scripts.map(tree), placeless));
"""


def syntax_trees(scripts):
    needs(shutil.which("node") and (PACKAGES / "acorn").is_dir(), "Node, with acorn")
    given = json.dumps([script.decode() for script in scripts]).encode()
    parsed = subprocess.check_output(["node", "-e", SYNTAX_TREES], input=given, cwd=PACKAGES.parent)
    return json.loads(parsed)


def test_a_minified_script_has_the_syntax_tree_of_its_source():
    templates = Templates(None)
    published = published_assets(templates, [*ASSETS, *EMBED_ASSETS])
    names = [name for name in published if name.endswith(".js")]
    before = syntax_trees(templates.find(n.replace("dicebook/", "")).read_bytes() for n in names)
    after = syntax_trees(published[name] for name in names)
    assert [name for name, a, b in zip(names, before, after, strict=True) if a != b] == []


def test_an_authors_own_script_is_published_as_it_is(tmp_path):
    own = tmp_path / "templates/assets/elements.js"
    own.parent.mkdir(parents=True)
    own.write_bytes(b"// Copyright the author\nlet a;\n")
    assert published_assets(Templates(tmp_path / "templates"))[SCRIPT] == own.read_bytes()
