# Keeps a branch item for each open pull request.
# WORKREG_SOURCE is where pip finds workreg, such as a git URL. The secrets are the two files that
# `workreg-server issue ORG ci --out ci.json` writes.
name: workreg sync

on:
  schedule:
    - cron: "17 * * * *"
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pull-requests: read

concurrency: workreg-sync

jobs:
  sync:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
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
      - run: workreg sync --source github --profile "$RUNNER_TEMP/ci.json"
        env:
          GH_TOKEN: ${{ github.token }}
