"""Faces and cards as plain YAML, and the expressions that YAML cannot read as they stand."""

import pytest

import dicebook


def problem_of(book, rules):
    with pytest.raises(dicebook.DicebookError) as caught:
        book(f"rules:\n  {rules}\n")
    [found] = caught.value.problems
    return found


def test_a_blank_face_is_an_empty_record(book):
    books = book("""
        rules:
          flow: [{}, {hit: 1}, {hit: 1, surge: 1}]
          block:
            - {}
            - hit: 2
          nested: {face: {}}
    """)
    assert dicebook.evaluate("[count(flow), flow[3].surge, block[2].hit]", books) == [3, 1, 2]


def test_a_record_with_a_field_called_faces_is_still_a_record(book):
    assert dicebook.evaluate("die.faces", book("rules: {die: {faces: [1, 2]}}")) == [1, 2]


def test_a_list_made_from_another_needs_no_quotes(book):
    books = book("rules:\n  squares: [max(n * n, 2) for n in 1..3]\n")
    assert dicebook.evaluate("squares", books) == [2, 4, 9]
    assert problem_of(book, "squares: [n * m for n in 1..3]").place.column == 17


@pytest.mark.parametrize(
    ("rules", "mended"),
    [
        ("x: rolled({a: 3d6}).a", 'x: "rolled({a: 3d6}).a"'),
        (
            'x: lookup({..6: "miss", 7..: "it\'s in"}, 9)',
            """x: 'lookup({..6: "miss", 7..: "it''s in"}, 9)'""",
        ),
        ("x: {a: 1}.a", 'x: "{a: 1}.a"'),
        ("x: [{a: n} for n in 1..3]", 'x: "[{a: n} for n in 1..3]"'),
        ("x: {2d6, d8}kh1", 'x: "{2d6, d8}kh1"'),
        ("x:\n    - rolled({a: 3d6})", "- 'rolled({a: 3d6})'"),
    ],
)
def test_the_hint_shows_the_line_with_quotes(book, rules, mended):
    hint = problem_of(book, rules).hint
    assert 'holds ": "' in hint and "under a |" in hint and hint.endswith(f"write {mended}")
    whole = f"x:\n    {mended}" if mended.startswith("-") else mended
    assert book(f"rules:\n  {whole}\n")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("x:\n    rolled({a: 3d6})", "under a |"),
        ("x: let r = 2d6 in\n    rolled({a: r})", "under a |"),
        ("x: [{hit:1}]", "write hit: 1"),
        ("x:\n    -\n    - hit: 1", "a blank face is {}"),
    ],
)
def test_other_slips(book, rules, words):
    assert words in problem_of(book, rules).hint
