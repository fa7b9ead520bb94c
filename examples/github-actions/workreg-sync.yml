# Keeps a comment and the commit status "workreg" on each open pull request. Require that status to hold merges.
# Replace OWNER/workreg@main with your copy of workreg, at a commit that you trust. The secrets are the two
# files that `workreg-server issue ORG ci --out ci.json` writes.
name: workreg sync

on:
  workflow_run:
    workflows: [workreg pull request]
    types: [completed]
  merge_group:
  push:
    branches: [main]
  # An acknowledgement starts no workflow, so it shows after the next of these.
  schedule:
    - cron: "17,47 * * * *"
  workflow_dispatch:

permissions:
  contents: read
  pull-requests: write
  statuses: write

# A waiting run is replaced by a later one, which must not happen to a merge queue's.
concurrency: workreg-${{ github.event.merge_group.head_sha || 'sync' }}

jobs:
  sync:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # This job has secrets, so it checks out only the default branch.
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
      - uses: OWNER/workreg@main
        with:
          profile: ${{ secrets.WORKREG_CI_PROFILE }}
          creds: ${{ secrets.WORKREG_CI_CREDS }}
          # Remove this to be told of every overlap from medium risk up, even if git can merge it.
          conflicts-only: true
