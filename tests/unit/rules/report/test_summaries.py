"""Splitting a summary of the report into its head and its bounded tail."""

from workreg_rules.report import summaries


def joined(summary):
    head, tail = summaries.split(summary)
    summaries.add(head, tail)
    return head


def files(count):
    return {"endings": {"open": count}, "files": {f"{n}.py": count - n for n in range(count)}}


def test_a_summary_of_few_files_loses_nothing():
    assert joined(files(3_015)) == files(3_015)


def test_a_summary_of_very_many_files_keeps_the_commonest_and_says_so():
    kept = joined(files(4_000))

    assert list(kept["files"].items()) == list(files(4_000)["files"].items())[:3_015]
    assert kept["endings"] == {"open": 4_000} and summaries.TRIMMED in kept


def test_no_name_is_left_once_every_overlap_is_taken_out_of_a_trimmed_summary():
    kept = joined(files(4_000))

    summaries.add(kept, {name: {key: -n for key, n in each.items()} for name, each in files(4_000).items()})

    assert summaries.split(kept) == ({}, {})
