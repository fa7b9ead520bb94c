# Fails while a pull request has an unacknowledged overlap. Run it again after `workreg ack`.
# WORKREG_SOURCE is where pip finds workreg, such as a git URL. The secrets are the two files that
# `workreg-server issue ORG ci --out ci.json` writes.
name: workreg gate

on: pull_request

permissions:
  contents: read

jobs:
  gate:
    # A pull request from a fork is given no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install workreg and its profile
        env:
          SOURCE: ${{ vars.WORKREG_SOURCE }}
          PROFILE: ${{ secrets.WORKREG_CI_PROFILE }}
          CREDS: ${{ secrets.WORKREG_CI_CREDS }}
        run: |
          pip install "$SOURCE"
          umask 077
          printf '%s\n' "$PROFILE" > "$RUNNER_TEMP/ci.json"
          printf '%s\n' "$CREDS" > "$RUNNER_TEMP/ci.creds"
      - run: workreg gate --min-risk medium --profile "$RUNNER_TEMP/ci.json"
