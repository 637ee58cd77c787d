# Copy to .github/workflows/memsweep-scheduled.yml, then set:
#   variable MEMSWEEP_URL      git+https://HOST/OWNER/memsweep.git#COMMIT
#   secret   MEMSWEEP_WEBHOOK  optional; where new findings and failed scans are posted
name: memsweep scheduled scan

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: memsweep-scheduled-scan

jobs:
  scan:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: "24"

      # Before the checkout, so that no .npmrc in the repository has a say.
      - name: Install memsweep
        env:
          MEMSWEEP_URL: ${{ vars.MEMSWEEP_URL }}
        run: npm install --global --install-links --allow-git=root "${MEMSWEEP_URL:?set the variable MEMSWEEP_URL}"

      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false

      # The last complete run, undelivered alerts and the model. If the cache is lost, every finding is new again.
      - uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/memsweep
          key: memsweep-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: memsweep-state-

      - name: Scan
        env:
          MEMSWEEP_HOME: ${{ runner.temp }}/memsweep/state
          MEMSWEEP_MODELS: ${{ runner.temp }}/memsweep/models
          MEMSWEEP_WEBHOOK: ${{ secrets.MEMSWEEP_WEBHOOK }}
        run: |
          flags=()
          if [ -n "$MEMSWEEP_WEBHOOK" ]; then flags+=(--notify env:MEMSWEEP_WEBHOOK); fi
          if [ -f .memsweep/policy.json ]; then flags+=(--policy .memsweep/policy.json); fi
          memsweep schedule run "${flags[@]}" .

      - uses: actions/cache/save@v5
        if: ${{ !cancelled() }}
        with:
          path: ${{ runner.temp }}/memsweep
          key: memsweep-state-${{ github.run_id }}-${{ github.run_attempt }}
