import re

import pytest

from tests.conftest import ROOT
from workreg_contracts.paths.repos import is_among
from workreg_rules.organisation import own_repos
from workreg_workers.admin import org_file
from workreg_workers.failure import Failure

SAMPLE = (ROOT / "examples/acme.toml").read_text()


def read(tmp_path, content):
    path = tmp_path / "org.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return org_file.read(path)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        SAMPLE.replace('"organisation"', '" Organization"').replace(
            '"acme/api"', '"git@github.com:Acme/API.git"'
        ),
    ],
    ids=["bom", "crlf", "cr", "spellings"],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, SAMPLE)


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("", "id: it is missing"),
        ('id =\u00a0"a"', "NO-BREAK SPACE"),
        ("id = \u201ca\u201d", "LEFT DOUBLE QUOTATION MARK"),
        ('id = "Acme Inc"', "id: an id is 1 to 64 of"),
        ('id = "a"\nid = "b"', "line 2"),
        ('id = "a"\n[notify]\nas = "bot"', "notify: must be a list"),
        ('id = "a"\n[[notify]]\nas = "bot"\napprise_env = "X"', "as: bot is not in"),
        ('id = "a"\n[[notify]]\napprise_env = "X"', "as: it is missing"),
        ('id = "a"\n[[notify]]\nas = "bot"', "give either webhook_env or apprise_env"),
        ('id = "a"\n[[notify]]\nwebhook_env = "X"', "secret_env: a webhook needs one"),
        ('id = "a"\n[[notify]]\nwebhook_env = "https://x/"', "give the name of an environment variable"),
        ('id = "a"\n[[notify]]\nsecret_env = "whsec_abc"', "secret_env: give the name of"),
        ('id = "a"\n[[notify]]\nto = "people"\napprise_env = "X"', "has an address"),
        ('id = "a"\n[[notify]]\nteam = "x"\napprise_env = "X"', "team: x is not in"),
        ('id = "a"' + '\n[[notify]]\napprise_env = "X"' * 2, "it has the same destination"),
        (b'id = "a"\n# caf\xe9', "line 2 is not UTF-8"),
        (b'\xef\xbb\xbfid = "a"\n\xe9', "line 2 is not UTF-8"),
        ('id = "a"'.encode("utf-16"), "line 1 is not UTF-8"),
        ('id = "a"\naudit_hot_day = 3', "audit_hot_day: unknown key; did you mean audit_hot_days?"),
        ('id = "a"\naudit_hot_days = "90"', "audit_hot_days: must be a whole number"),
        ('id = "a"\ndefault_host = "https://x/"', "default_host: must be a host name"),
        ('id = "a"\n[policy]\nwork_registry = true', "policy.work_registry: must be one of 'off', 'on'"),
        ('id = "a"\n[policy]\ndlp_patterns = []', "policy.dlp_patterns: unknown key"),
        ('id = "a"\n[people]\nal = "Al"', "people.al: must be a table"),
        ('id = "a"\n[people]\n"a.b" = {}', "people.a.b: an id is"),
        ('id = "a"\n[people]\nal = { team = "x" }', "people.al.team: x is not in [teams]"),
        ('id = "a"\n[people]\nal = { roles = "auditor" }', "people.al.roles: must be a list"),
        ('id = "a"\n[people]\nal = { roles = ["admin"] }', "roles[0]: must be one of 'auditor', 'ci'"),
        ('id = "a"\n[keys]\nk = { colour = "red" }', "keys.k.colour: unknown key"),
        ('id = "a"\n[people]\nal = { aliases = ["x"] }\nbo = { aliases = ["X"] }', "also an alias of al"),
        ('id = "a"\n[people]\nal = {}\n[keys]\nal = {}', "keys.al: a person has the same id"),
        ('id = "a"\n[keys]\nk = { owner = "al" }', "keys.k.owner: al is not in [people]"),
        ('id = "a"\n[repo_aliases]\n"a/b" = "a/c"\n"a/c" = "a/b"', "leads round in a circle"),
        ('id = "a"\n[spaces.s]\nrepos = ["api"]', "spaces.s.repos[0]: a repository is"),
        ('id = "a"\n[spaces.s]\nreaders = ["al"]', "spaces.s.readers[0]: write team:ID"),
        ('id = "a"\n[spaces.s]\nreaders = ["team:x"]', "spaces.s.readers[0]: there is no team 'x'"),
        ('id = "a"\n[rules]\nmax_risk = "low"', "rules: must be a list"),
        ('id = "a"\n[[rules]]\npaths = ["a"]', "rules[0].max_risk: it is missing"),
        ('id = "a"\n[[rules]]\nmax_risk = "none"', "rules[0].max_risk: must be one of 'low', 'medium'"),
        ('id = "a"\n[[rules]]\nmax_risk = "low"\npath = ["a"]', "did you mean paths?"),
        ('id = "a"\n[[rules]]\nmax_risk = "low"\npaths = "a"', "rules[0].paths: must be a list"),
        ('id = "a"\n[[rules]]\nmax_risk = "low"\npaths = ["../a"]', "rules[0].paths[0]: "),
        ('id = "a"\n[[rules]]\nmax_risk = "low"\nrepos = ["api"]', "rules[0].repos[0]: a repository is"),
        ('id = "a"\n[[rules]]\nmax_risk = "low"\nboth_sides = true', "both_sides: it needs authors"),
        ('id = "a"' + '\n[[rules]]\nmax_risk = "low"' * 201, "rules: there may be up to 200"),
        ('id = "a"\n[services]\npay = "a/b:c"', "services.pay: must be a list"),
        ('id = "a"\n[services]\npay = ["a/b:"]', "services.pay[0]: write REPOSITORY:GLOB"),
        ('id = "a"\n[services]\npay = ["api:src/**"]', "services.pay[0]: a repository is"),
        ('id = "a"\n[services]\npay = ["proto/payments/**"]', "services.pay[0]: write REPOSITORY:GLOB"),
        ('id = "a"\n[services]\npay = ["a/b:../c"]', "services.pay[0]: "),
        ('id = "a"\ndlp_patterns = ["ok", "(a"]', "dlp_patterns[1]: RE2 cannot read it: missing )"),
        ("id = 'a'\ndlp_patterns = ['(?=a)']", "dlp_patterns[0]: RE2 cannot read it"),
        ('id = "a"\ndlp_patterns = ["x*"]', "dlp_patterns[0]: it matches empty text"),
        ('id = "a"\ndlp_patterns = ["\\bword"]', "dlp_patterns[0]: it holds a control character"),
        ('id = "a"\nsensitive_paths = ["/etc/*"]', "sensitive_paths[0]: the path is absolute"),
        (
            'id = "a"\nsensitive_paths = ["a/", "!a/b"]',
            "sensitive_paths[1]: a pattern cannot make an exception",
        ),
        ("id = 'a'\nsensitive_paths = ['^private/.*$']", "and not a regular expression"),
        ("id = 'a'\nsensitive_paths = ['.*\\.secret']", "and not a regular expression"),
        ('id = "a"\nsensitive_paths = ["hr/, legal/"]', "give each pattern as an entry of its own"),
        ('id = "a"\nsensitive_paths = ["x[[:digit:]]"]', "and not a named class"),
        ('id = "a"\nservices.pay = ["a/b:[Pp]ay/**"]', "services.pay[0]: brackets are plain text here"),
        (
            'id = "a"\n[[rules]]\nmax_risk = "low"\npaths = ["v[0-9]/"]',
            "rules[0].paths[0]: brackets are plain",
        ),
        ('id = "a"\nrepos = ["acme"]', "repos[0]: a repository is a clone URL"),
    ],
)
def test_a_mistake_is_reported_with_its_key_and_cause(tmp_path, text, mistake):
    with pytest.raises(Failure) as caught:
        read(tmp_path, text)

    assert mistake in str(caught.value)


@pytest.mark.parametrize(
    ("text", "own", "others"),
    [
        ("", ["github.com/acme/api", "git.example/acme/a/b"], ["github.com/al/x", "gitlab.com/al/acme/x"]),
        ("people.al = {}", [], ["github.com/al/diary", "local.invalid/0123"]),
        (
            'spaces.s.repos = ["corp/pay"]',
            ["github.com/corp/web", "github.com/acme/api"],
            ["github.com/al/x"],
        ),
        ('services.s = ["corp/pay:a/**"]', ["github.com/corp/web"], []),
        ('sign_in.ci = [{ forge = "github", repos = ["Corp/*"] }]', ["github.com/corp/web"], []),
        (
            'repo_aliases."al/old" = "corp/new"',
            ["github.com/al/old", "github.com/corp/x"],
            ["github.com/al/x"],
        ),
        ('repos = ["corp/*"]', ["github.com/corp/a"], ["github.com/acme/api", "gitlab.com/corp/a"]),
        ('repos = ["git@Git.Example:corp/pay-*.git"]', ["git.example/corp/pay-a"], ["git.example/corp/a"]),
        ('repos = ["git.example/*"]', ["git.example/a/b/c"], ["github.com/a/b"]),
        ('repos = ["*"]', ["github.com/al/x", "local.invalid/0123"], []),
        ("repos = []", [], ["github.com/acme/api"]),
    ],
)
def test_which_repositories_are_the_organisations_own(tmp_path, text, own, others):
    patterns = own_repos.patterns(read(tmp_path, f'id = "acme"\n{text}'))

    assert [repo for repo in own + others if is_among(repo, patterns)] == own


def test_a_registry_for_one_machine_takes_every_repository_until_it_has_colleagues(tmp_path):
    alone, shared = (
        read(tmp_path, f'id = "local"\npeople.a = {{}}\n{more}') for more in ("", "people.b = {}")
    )

    assert [is_among("github.com/a/diary", own_repos.patterns(each)) for each in (alone, shared)] == [
        True,
        False,
    ]


def test_all_mistakes_are_reported_at_once(tmp_path):
    with pytest.raises(Failure) as caught:
        read(tmp_path, 'id = "A"\n[keys]\nk = { owner = "x", team = "y" }')

    assert len(str(caught.value).splitlines()) == 3


def test_a_chain_of_renames_leads_to_its_end(tmp_path):
    definition = read(tmp_path, 'id = "a"\n[repo_aliases]\n"a/one" = "a/two"\n"a/two" = "a/three"')

    assert set(definition.repo_aliases.values()) == {"github.com/a/three"}


def test_the_manuals_notify_entries_are_read(tmp_path):
    keys, entries = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/notifications.md").read_text(), re.DOTALL)

    definition = read(tmp_path, f'id = "a"\n[teams]\npayments = {{}}\n{keys}{entries}')

    assert [(entry.principal, entry.to) for entry in definition.notify] == [
        *[("bot", "channel")] * 2,
        (None, "people"),
    ]
