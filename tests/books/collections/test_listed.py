"""A collection in YAML."""

import pytest

import dicebook
from dicebook import evaluate, show
from tests.support import problem_in


@pytest.mark.parametrize(
    "content",
    [
        "- {name: Wolf, Hit Points: 7}\n- {name: Hag, Hit Points: 12}",
        "- {beast: Wolf, hit_points: 7}\n- {beast: Hag, hit_points: 12}",
        "- {hit points: 7, title: Wolf}\n- {hit points: 12, title: Hag}",
        "Wolf: {hit-points: 7}\nHag: {hit-points: 12}",
        "- Wolf: {hit_points: 7}\n- Hag: {hit_points: 12}",
        "beasts:\n  Wolf: {hit_points: 7}\n  Hag: {hit_points: 12}",
        '[{"name": "Wolf", "hit_points": 7}, {"name": "Hag", "hit_points": 12}]',
    ],
)
def test_each_shape_gives_the_same_entries(collection, content):
    books = collection("{from: c.yml}", {"c.yml": content})
    assert evaluate("[[m.name, m.hit_points] for m in c]", books) == [["Wolf", 7], ["Hag", 12]]


def test_fields_may_hold_lists_and_records(collection):
    books = collection("{entries: {Wolf: {Stats: {STR: 12}, bites: [d4, 2d6]}, Elk: }}")
    assert show("[c[1].stats.str, mean(c[1].bites[2]), count(c[2].bites)]", books) == "12, 7, 0"


@pytest.mark.parametrize(
    "keys", ["entries: {Wolf: {xp: 1,200}}", "entries: [Wolf], defaults: {xp: 1,200}"]
)
def test_a_comma_does_not_cut_a_number_short(collection, keys):
    assert 'YAML reads "200" as a field with no value' in problem_in("c", collection(f"{{{keys}}}"))


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("{title: Beasts}", "a collection needs either from: or entries:"),
        ("{entries: [Wolf], fields: {hp: numbr}}", 'did you mean "number"?'),
        ("{entries: [Wolf], contents: 1}", 'there is no key called "contents"'),
        ("{entries: {Wolf: {hp: 1}}, columns: [hpp]}", 'no entry has a field called "hpp"'),
        ("{entries: Wolf}", "expected a list of entries here"),
    ],
)
def test_mistaken_keys(collection, keys, said):
    with pytest.raises(dicebook.DicebookError, match=said):
        show("c", collection(keys))
