# Plays the nightly study, keeps its history on the branch nightly-history, and attaches the report to the run.
# Whoever can read this repository can download that report.
#
# WARNING: a GitHub Pages site is PUBLIC, even from a private repository, and the report shows all your cards.
# To publish it all the same, set the repository variable PUBLISH_REPORT to "publicly",
# and under Settings > Pages set the source to "GitHub Actions".
name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: nightly

env:
  STUDY: experiments/nightly.toml
  BRANCH: nightly-history
  SIMCORE: .
  PINS: constraints.txt

jobs:
  play:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    outputs:
      page: ${{ steps.night.outputs.page }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install simcore with its tested versions
        run: python -m pip install --constraint "$PINS" "${SIMCORE:?Set the repository variable SIMCORE to the git URL of simcore}" optuna
      - name: Fetch the history
        run: |
          if [ -n "$(git ls-remote --heads origin "$BRANCH")" ]; then
            git fetch --depth 1 origin "$BRANCH"
            git worktree add -B "$BRANCH" history FETCH_HEAD
          else
            git worktree add --detach history
            git -C history switch --orphan "$BRANCH"
          fi
      - name: Play the night
        id: night
        # A failed check fails the job, but only after the history is kept and the page is uploaded.
        run: |
          status=0
          simcore nightly "$STUDY" --history history/history.json --out site || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          if [ -f site/index.html ]; then
            cat site/summary.md >> "$GITHUB_STEP_SUMMARY"
            echo "page=true" >> "$GITHUB_OUTPUT"
          fi
      - name: Keep the history
        if: steps.night.outputs.page == 'true'
        working-directory: history
        run: |
          git add history.json
          git -c user.name="simcore nightly" -c user.email="nightly@users.noreply.github.com" \
            commit -m "Add the night of $(date -u +%F)"
          git push origin "$BRANCH"
      - uses: actions/upload-artifact@v7
        if: steps.night.outputs.page == 'true'
        with:
          name: report
          path: site
      - uses: actions/upload-pages-artifact@v5
        if: steps.night.outputs.page == 'true' && vars.PUBLISH_REPORT == 'publicly'
        with:
          path: site
      - name: End as the nightly did
        env:
          STATUS: ${{ steps.night.outputs.status }}
        run: exit "$STATUS"

  publish:
    needs: play
    if: ${{ !cancelled() && needs.play.outputs.page == 'true' && vars.PUBLISH_REPORT == 'publicly' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
