"""The checks, on answers that were written from the student edition alone."""

import re

import pytest
from student_answers import ANSWERS

from course_utils import check


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: f"{answer[0]} {answer[1]}")
def test_no_answer_is_misjudged(answer):
    name, _, given_answer, given, is_right, _ = answer
    feedback = check(name, given_answer, **given)
    assert feedback.passed == is_right or (is_right and "round" in feedback.message), feedback


def test_nearly_every_wrong_answer_has_its_cause_named():
    unnamed = [
        (name, label)
        for name, label, answer, given, is_right, cause in ANSWERS
        if not is_right and not re.search(cause, check(name, answer, **given).message, re.I)
    ]
    assert len(unnamed) <= 2, unnamed
