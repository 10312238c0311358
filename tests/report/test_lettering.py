import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.textpath import TextToPath

from faciesqc.report.lettering import breakable, font, printable, shortened, text_width


@pytest.mark.parametrize("bold", [False, True])
def test_widths_agree_with_matplotlibs_layout(bold):
    words = "Песчаник 204/19-6 (oil)"
    width, _, _ = TextToPath().get_text_width_height_descent(words, font(8, bold), False)
    assert text_width(words, 8, bold) == pytest.approx(width, rel=0.03)


@given(st.text("Wi_Ж/ \n\x00", max_size=120), st.floats(20, 200))
def test_fitted_text_fits_and_wrapping_loses_nothing(words, room):
    assert text_width(shortened(words, room, 8), 8) <= room + 0.01
    wrapped = breakable(words, room, 8)
    assert wrapped.replace("\n", "") == printable(words)
    assert all(text_width(word, 8) <= room + 0.01 for word in wrapped.split())
