name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # a pull request's merge commit, and its base
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: .ci/run
      - name: Summarise the change of rules
        if: ${{ !cancelled() }}
        run: .venv/bin/python -m trtrules diff HEAD^ >> "$GITHUB_STEP_SUMMARY"
