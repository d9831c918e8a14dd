import json
from typing import get_args

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import pipsight
from pipsight.library.json_output import reading_json
from pipsight.text.moves import doubt_words
from pipsight.text.translator import LANGUAGES, Translator
from pipsight.web.api import shapes
from pipsight_vision.reading import Candidate, ProblemCode, Survey
from pipsight_vision.verdict import decide

FRAME = np.zeros((90, 120, 3), np.uint8)

flaws = st.lists(st.sampled_from(get_args(ProblemCode)), max_size=2).map(tuple)
candidates = st.builds(
    Candidate,
    st.tuples(st.floats(-20, 140), st.floats(-20, 110)),
    st.floats(1, 200),
    st.sampled_from((0.01, 0.03, 0.1, 0.4, 0.6, 0.8, 1.0)),  # between each two of the thresholds
    st.sampled_from(((1, 0, 0, 0, 0, 0), (0, 0, 0, 0.4, 0, 0.6), (1 / 6,) * 6)),
    flaws,
)


@settings(max_examples=150)
@given(st.builds(Survey, st.lists(candidates, max_size=5).map(tuple), flaws), st.none() | st.integers(1, 3))
def test_every_reading_can_be_worded_drawn_and_sent(survey, count):
    reading = decide(survey, count)
    for language in LANGUAGES:
        assert len(doubt_words(Translator(language), reading)) == len({problem.code for problem in reading.problems})
    assert pipsight.draw(FRAME, reading).shape == FRAME.shape
    sent = shapes.Reading.model_validate_json(json.dumps(reading_json(reading), allow_nan=False))
    assert (tuple(sent.faces), sent.sure) == (reading.faces, reading.sure)
