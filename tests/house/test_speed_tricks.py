"""The speed tricks give what the plain code would."""

import attrs
import pytest

from darkest_rules import house
from darkest_rules._records import built_often, record, report
from darkest_rules.house._rules.checks import terms_for
from darkest_rules.house._rules.quick_checks import cached_terms


def test_a_bare_constructor_takes_what_the_usual_one_does():
    @built_often
    @report
    class Sample:
        first: int
        second: int = 2
        third: int = attrs.field(default=3, kw_only=True)

    assert vars(Sample(1)) == {"first": 1, "second": 2, "third": 3}
    assert vars(Sample(4, third=6, second=5)) == {"first": 4, "second": 5, "third": 6}
    with pytest.raises(TypeError, match="positional"):
        Sample(1, 2, 3)


def test_a_checked_record_cannot_have_a_bare_constructor():
    @record
    class Sample:
        first: int

    with pytest.raises(TypeError, match="needs more"):
        built_often(Sample)


def test_cached_terms_follow_rulings_that_come_and_go():
    for n in range(5000):  # more than the cache holds
        numbers = 3, 4, 0, 0, 0, house.Rulings(wounds_give_bane=n % 3 == 0), True, False, 0
        assert cached_terms(*numbers) == terms_for(*numbers)
