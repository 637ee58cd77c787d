# Copy to .github/workflows/memsweep-sharded.yml, then set:
#   variable MEMSWEEP_URL  git+https://HOST/OWNER/memsweep.git#COMMIT
# Name a commit, not a branch: merge refuses shards that different builds made.
name: memsweep sharded scan

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  MEMSWEEP_URL: ${{ vars.MEMSWEEP_URL }}

jobs:
  scan:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      # Before the checkout, so that no .npmrc in the repository has a say.
      - name: Install memsweep
        run: npm install --global --install-links --allow-git=root "${MEMSWEEP_URL:?set the variable MEMSWEEP_URL}"
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      # The merge is the gate. It sees a shard's findings and gaps, and fails if the shard left no report.
      - name: Scan
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          report="$RUNNER_TEMP/shard-$SHARD.json"
          memsweep scan --shard "$SHARD/$SHARDS" --output "$report" || test -s "$report"
      - uses: actions/upload-artifact@v7
        with:
          name: memsweep-shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json
          overwrite: true

  merge:
    needs: scan
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - name: Install memsweep
        run: npm install --global --install-links --allow-git=root "${MEMSWEEP_URL:?set the variable MEMSWEEP_URL}"
      - uses: actions/download-artifact@v8
        with:
          pattern: memsweep-shard-*
          path: ${{ runner.temp }}
          merge-multiple: true
      - name: Merge
        run: memsweep merge "$RUNNER_TEMP"/shard-*.json
