# Starts "workreg sync" whenever a pull request changes. This job needs no secret and checks nothing out,
# so it passes for forks and for Dependabot.
name: workreg pull request

on:
  pull_request:
    types: [opened, reopened, synchronize, edited, closed]

permissions: {}

jobs:
  changed:
    runs-on: ubuntu-latest
    steps:
      - run: echo 'The workflow "workreg sync" will set the status "workreg".'
