from hypothesis import example, given
from hypothesis import strategies as st

from dicebook.values.colours import (
    BLACK,
    DARK_PAPER,
    LIGHT_PAPER,
    WHITE,
    Colour,
    contrast,
    palette_of,
)

CHANNELS = st.integers(0, 255)


def test_contrast_is_that_of_wcag():
    assert round(contrast(Colour.from_hex("#767676"), WHITE), 2) == 4.54
    assert round(contrast(BLACK, Colour.from_hex("#ff0000")), 2) == 5.25


@given(st.builds(Colour, CHANNELS, CHANNELS, CHANNELS))
@example(WHITE)
@example(BLACK)
@example(Colour(255, 255, 0))
@example(Colour(0, 0, 255))
def test_any_accent_gives_a_readable_palette(accent):
    palette = palette_of(accent)
    assert contrast(palette.band, palette.on_band) >= 6
    for scheme, paper in ((palette.light, LIGHT_PAPER), (palette.dark, DARK_PAPER)):
        assert contrast(scheme.ink, paper) >= 7
        assert min(contrast(colour, paper) for colour in scheme.series) >= 3
        assert len(set(scheme.series)) == 6


def test_a_colour_that_is_readable_is_left_as_it_is():
    navy = Colour.from_hex("#1b2f5e")
    palette = palette_of(navy)
    assert palette.band == palette.light.ink == palette.light.series[0] == navy


def test_a_chart_has_no_second_series_like_its_accent():
    series = palette_of(Colour.from_hex("#e06010")).light.series
    assert "#d55e00" not in map(str, series)
