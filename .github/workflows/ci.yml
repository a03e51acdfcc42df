name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # pip cannot install from a shallow clone's git URL
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: | # the last is the default
            3.14
            3.13
            3.12
            3.11
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: bash .ci/run
