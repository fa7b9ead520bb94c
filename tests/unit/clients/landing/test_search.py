"""The search for failing sets, against made-up commands."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workreg.landing.search import FlakyError, failing_sets

EIGHT = dict.fromkeys("abcdefgh", frozenset())
# Besides the search, a failure takes two spoiled runs or one more attempt.
LATER_RUNS = 2


def searched(bad, beneath=EIGHT):
    fails = cache(lambda names, _: any(set(each) <= names for each in bad))
    found, _ = failing_sets(beneath, fails)
    return sorted(map("".join, found)), fails.cache_info().misses


@pytest.mark.parametrize("pair", ["".join(pair) for pair in combinations(EIGHT, 2)])
def test_one_bad_pair_among_eight_takes_at_most_14_runs(pair):
    found, runs = searched([pair])

    assert found == [pair]
    assert runs + LATER_RUNS <= 14


def test_a_pass_takes_one_run_and_a_failing_target_three():
    assert searched([]) == ([], 1)
    assert searched([""]) == ([""], 3)


@given(st.lists(st.frozensets(st.sampled_from(list(EIGHT)), min_size=1, max_size=3), max_size=4))
def test_every_smallest_set_is_found(bad):
    smallest = {each for each in bad if not any(other < each for other in bad)}

    assert searched(bad)[0] == sorted("".join(sorted(each)) for each in smallest)


@pytest.mark.parametrize(("bad", "found"), [("a", "a"), ("ac", "c"), ("ab", "ab"), ("cd", "cd")])
def test_a_child_is_not_blamed_for_its_parent(bad, found):
    assert searched([bad], EIGHT | {"c": frozenset("a")})[0] == [found]


def test_many_bad_pairs_do_not_take_a_run_for_each_way_around_them():
    pairs = [chr(n) + chr(n + 1) for n in range(65, 89, 2)]

    found, runs = searched(pairs, dict.fromkeys("".join(pairs), frozenset()))

    assert found == pairs
    assert runs < 250


def test_a_stray_failure_is_flaky_and_not_a_set_of_eight():
    asked = []

    @cache
    def fails(names, attempt):
        asked.append(names)
        return len(asked) == 1

    with pytest.raises(FlakyError):
        failing_sets(EIGHT, fails)
    assert len(asked) <= 10
