# Comments on a pull request with what its edits do to the balance, and fails if a check newly fails.
# A pull request from a fork gets the same text in the run's summary.
name: review

on:
  pull_request:
    paths: ["**.csv", "**.tsv", "**.xlsx", "**.toml"]

permissions: {}

concurrency:
  group: review-${{ github.event.number }}
  cancel-in-progress: true

env:
  STUDY: experiments/nightly.toml
  SIMCORE: .
  PINS: constraints.txt

jobs:
  compare:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # the merge, and the base as its first parent
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install simcore with its tested versions
        run: python -m pip install --constraint "$PINS" "${SIMCORE:?Set the repository variable SIMCORE to the git URL of simcore}" optuna
      - name: Play both versions
        run: simcore compare --base HEAD^1 --study "$STUDY" --out review
      - name: Write the summary
        if: ${{ !cancelled() && hashFiles('review/comment.md') != '' }}
        run: cat review/comment.md >> "$GITHUB_STEP_SUMMARY"
      - name: Comment
        if: ${{ !cancelled() && hashFiles('review/comment.md') != '' && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
        run: gh pr comment "$NUMBER" --repo "$GITHUB_REPOSITORY" --body-file review/comment.md --edit-last --create-if-none
