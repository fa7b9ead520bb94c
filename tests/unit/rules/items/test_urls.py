import base64
import random
import uuid

import pytest

from tests.support.refusals import refused
from workreg_rules.items.validation import clean_url, without_credentials

GITHUB_TOKEN = "ghp_" + "a" * 36


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/acme/api/pull/42#issuecomment-1234567890",
        "https://github.com/acme/api/pull/42/files?w=1#discussion_r1234567890",
        "https://github.com/orgs/acme/projects/3?pane=issue&itemId=98765432&issue=acme%7Capi%7C42",
        "https://acme.atlassian.net/jira/boards/1?selectedIssue=PAY-1042&focusedCommentId=10231",
        "https://bugs.example/show_bug.cgi?id=123456#c12",
        "https://dev.azure.com/acme/shop/_boards?workitem=4711",
        "https://review.example/#/c/12345/3",
        "https://tracker.example/#/issue/3f2a9c1d-5e7b-4a40-91c0-7be2d4f6a835",
        "https://tracker.example/show?key=PAY-42",
        "https://acme.service-now.com/incident.do?sys_id=9d385017c611228701d22104cc95c371",
        "https://git.example/acme/api/commit/8c1e0a7b52d48c1e0a7b52d48c1e0a7b52d48c1e",
        "https://git.example/acme/api/pull/7?title=fix-the-token-refresh",
    ],
)
def test_what_names_the_work_is_kept(url):
    assert clean_url(url) == url


@pytest.mark.parametrize(
    "tail",
    [
        f"&code={GITHUB_TOKEN}",
        f"&x={GITHUB_TOKEN.replace('_', '%5F')}",
        f"&{GITHUB_TOKEN}",
        f"#t={GITHUB_TOKEN}",
        "&next=https%3A%2F%2Fa.example%2F%3Faccess_token%3Dhunter2",
        "&code=123456",
        "&key=qwhdkzmvbrtpsa",
        "&access=ab12-cd34-ef56-gh78",
        "&k=AKIAIOSFODNN7EXAMPLE",
    ],
)
def test_a_token_goes_whatever_its_parameter_is_called(tail):
    assert clean_url(f"https://x.example/t?id=7{tail}") == "https://x.example/t?id=7"


def test_random_tokens_of_no_known_form_go_too():
    chance = random.Random(1)
    for _ in range(500):
        raw = chance.randbytes(24)
        for token in (raw[:16].hex(), base64.urlsafe_b64encode(raw).decode(), uuid.UUID(bytes=raw[:16])):
            assert clean_url(f"https://x.example/t?k={token}") == "https://x.example/t"


def test_a_session_in_the_path_goes_and_a_token_there_is_refused():
    assert (
        clean_url("https://x.example/browse/A-1;jsessionid=1A53?id=7") == "https://x.example/browse/A-1?id=7"
    )
    with refused(422, "intent_sensitive", "workItemUrl: a URL's path holds a token"):
        clean_url(f"https://x.example/{GITHUB_TOKEN}/issue")
    for path in ("a.example/t%3Ftoken=hunter2", f"hooks.slack.com/services/T01/B02/{'x' * 24}"):
        with refused(422, "intent_sensitive"):
            clean_url(f"https://{path}")


def test_a_url_within_a_text_is_cleaned_too():
    text = "See (https://x.example/t?id=7&token=hunter2), or http://[bad, and https://y.example/a."

    assert without_credentials(text, "note") == text.replace("&token=hunter2", "")


def test_a_scheme_in_capitals_is_cleaned_too():
    assert without_credentials("See Https://x.example/t?token=hunter2", "note") == "See https://x.example/t"
