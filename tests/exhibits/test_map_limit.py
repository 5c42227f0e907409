import pytest

from dicebook.problems import DicebookError


def test_a_map_with_too_many_places_is_refused_at_the_first_extra_one(book):
    places = "".join(f"      room{number}: {{}}\n" for number in range(61))
    with pytest.raises(DicebookError) as raised:
        book(f"maps:\n  maze:\n    places:\n{places}")
    [found] = raised.value.problems
    assert found.cause == "a map holds at most 60 places, and this one has 61"
    assert found.place.line == 3 + 61
