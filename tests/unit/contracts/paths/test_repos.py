import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import cases
from workreg import WorkError
from workreg_contracts.paths.repos import canonical_repo


def test_each_group_of_the_cases_has_one_name_of_its_own():
    names = [{canonical_repo(spelling) for spelling in group} for group in cases("repositories")["same"]]

    assert [len(group) for group in names] == [1] * len(names)
    assert len(set.union(*names)) == len(names)
    assert all(canonical_repo(name) == name for name in set.union(*names))


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("https://user:p@ss/w:rd@github.com/acme/api", "github.com/acme/api"),
        ("user:password@github.com/acme/api", "github.com/acme/api"),
        ("https://github.com/acme/api.git?access_token=abc", "github.com/acme/api"),
        ("https://git.example/acme/api?token=a@b.example/c", "git.example/acme/api"),
        ("https://github.com/acme/api/pull/7", "github.com/acme/api"),
        ("https://gitlab.com/acme/platform/api/-/tree/main", "gitlab.com/acme/platform/api"),
        ("git+ssh://git@github.com/acme/api", "github.com/acme/api"),
        ("ssh://git@github.com:acme/api.git", "github.com/acme/api"),
        ("git.example:8443/acme/api", "git.example/acme/api"),
        ("git@github.com:1234/api", "github.com/1234/api"),
        (
            "https://acme.visualstudio.com/DefaultCollection/My%20Shop/_git/api",
            "dev.azure.com/acme/my shop/api",
        ),
        ("github-work:acme/api.git", "github-work/acme/api"),
    ],
)
def test_other_spellings(spelling, name):
    assert canonical_repo(spelling) == name


def test_a_bare_name_is_on_the_default_host():
    assert canonical_repo("acme/api", "git.acme.example") == "git.acme.example/acme/api"


@pytest.mark.parametrize(
    "spelling",
    [
        *cases("repositories")["invalid"],
        "/srv/git/api.git",
        "../api",
        "C:\\work\\api",
        "file:///srv/api",
        "a/%00",
    ],
)
def test_what_names_no_repository_is_invalid(spelling):
    with pytest.raises(WorkError, match="clone URL"):
        canonical_repo(spelling)


@settings(max_examples=300)
@given(st.sampled_from(["https://", "ssh://", ""]), st.text("ab:@/%!.", max_size=8))
def test_a_password_never_reaches_the_name(scheme, noise):
    assert canonical_repo(f"{scheme}user:{noise}secret{noise}@git.example/acme/api") == "git.example/acme/api"


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("git@server:api.git", "server./api"),
        ("a.example/b.git.git", "a.example/b"),
        ("a.example/%2562", "a.example/b"),
    ],
)
def test_a_canonical_name_stays_as_it_is(spelling, name):
    assert canonical_repo(spelling) == canonical_repo(name) == name


@pytest.mark.parametrize(
    "template",
    [
        "https://git.acme.example/{}/scm/tools/api.git",
        "git@git.acme.example:{}/scm/tools/api.git",
        "git.acme.example/org/{}/scm/tools/api",
        "https://git.acme.example/{}/projects/tools/repos/api",
    ],
)
def test_two_groups_before_bitbuckets_routes_are_two_repositories(template):
    assert canonical_repo(template.format("payments")) != canonical_repo(template.format("identity"))


def test_any_context_path_is_dropped_on_a_host_that_is_named_after_bitbucket():
    assert (
        canonical_repo("https://bitbucket.acme.example/code/scm/pay/api.git")
        == "bitbucket.acme.example/pay/api"
    )
