"""The ways of typing `workreg-server` that need no servers."""

from importlib.metadata import version

import pytest
from click.testing import CliRunner

from workreg_workers import cli
from workreg_workers.runtime import logs


@pytest.fixture
def invoke(monkeypatch, tmp_path):
    monkeypatch.setattr(logs, "configure", lambda level: None)  # It would keep the runner's stderr.
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(cli.main, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    "line",
    [
        "--dir chosen parked retry",
        "parked --dir chosen retry",
        "parked retry --dir=chosen",
        "--dir earlier parked retry --di chosen",
        "--dir chosen issue acme --al --o profiles --exp 12h",
        "audit export --after 7 acme --dir chosen",
    ],
)
def test_the_folder_can_be_named_anywhere_and_options_can_be_shortened(invoke, line):
    result = invoke(line)

    assert result.exit_code == 1
    assert result.stderr.startswith("workreg-server: chosen has no settings.json")


@pytest.mark.parametrize(
    "line",
    ["", "org", "serve", "run", "run cook", "dev --port 65536", "issue a b --out x --expires-in soon"],
)
def test_a_usage_error_exits_with_2(invoke, line):
    result = invoke(line)

    assert (result.exit_code, result.stdout) == (2, "")


def test_version_and_help(invoke):
    assert invoke("--version").stdout == version("workreg") + "\n"
    assert "--dry-run" in invoke("org apply -h").stdout
