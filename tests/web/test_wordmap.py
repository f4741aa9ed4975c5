from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from wordtide import drift
from wordtide.web.wordmap import HEIGHT, WIDTH, word_map


def map_of(word):
    return word_map(drift.load(), drift.show(word)[0])


@given(st.data())
def test_labels_stay_in_the_frame_and_clear_of_each_other(data):
    model = drift.load()
    drawn = map_of(
        data.draw(st.sampled_from([word for word in model.borrower.words if word in model.loanwords]))
    )
    places = [drawn.loanword, drawn.source, *drawn.neighbours] if drawn else []
    for place in places:
        assert place.width / 2 <= place.x <= WIDTH - place.width / 2 and 0 < place.y < HEIGHT
    for one, other in combinations(places, 2):
        assert abs(one.x - other.x) >= (one.width + other.width) / 2 or abs(one.y - other.y) >= 14


def test_a_false_friend_lies_further_from_its_source_than_a_stable_word():
    tension, hotel = map_of("テンション"), map_of("ホテル")
    assert tension.source.x - tension.loanword.x > hotel.source.x - hotel.loanword.x > 0


def test_a_word_without_vectors_has_no_map():
    assert map_of("ヌゾヌゾヌ") is None
