name: memsweep
description: Stops a pull request that plants instructions in the memory, rules, skills or hooks that AI agents load.

inputs:
  since:
    description: The base to compare with. Defaults to a pull request's or merge queue's; other events scan everything.
    default: ""
  paths:
    description: Files or folders to scan, one on a line.
    default: "."
  exclude:
    description: Globs of files or folders to leave out, one on a line.
    default: ""
  accept:
    description: Approval codes, or ids of findings, separated by spaces or commas. Set it from outside the pull request.
    default: ""
  labels:
    description: "Whether a person can approve a pull request by a label with its code, which needs `pull-requests: read`."
    default: "true"
  policy:
    description: A policy file. Defaults to .memsweep/policy.json at the base. On events with no base, name it to use it.
    default: ""
  seal:
    description: A seal file. Defaults to .memsweep/seal.json at the base. On events with no base, name it to use it.
    default: ""
  fail-on:
    description: review, quarantine, delete or never.
    default: quarantine
  model:
    description: Another embedding model, or "none" to scan without one.
    default: ""
  judge:
    description: A language model that reads the change too, as PROVIDER:MODEL. Give its key in the step's `env`.
    default: ""
  judge-budget:
    description: The most tokens that the judge may use, such as 200k.
    default: ""
  upload-sarif:
    description: "Whether to send the findings to code scanning, which needs `security-events: write`."
    default: "false"

outputs:
  status:
    description: 0 for a pass, 1 for findings at the gate, 2 for an error or an incomplete scan.
    value: ${{ steps.scan.outputs.status }}
  json:
    description: The path of the JSON report.
    value: ${{ steps.scan.outputs.json }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.scan.outputs.sarif }}

# Every step runs in the Action's own folder, so that no .npmrc or tsconfig.json of the pull request has a say.
# Inputs reach the shell only as variables.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: "24"
        # Else the pull request's package.json could switch it on.
        package-manager-cache: false

    - name: Build memsweep
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts --include=dev --no-audit --no-fund && npm run build

    - name: Cache the model
      if: inputs.model != 'none'
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/memsweep-models
        key: memsweep-model-${{ inputs.model || '751bff37182d3f1213fa05d7196b954e230abad9' }}

    - name: Scan
      id: scan
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        MEMSWEEP_MODELS: ${{ runner.temp }}/memsweep-models
        LABELS_TOKEN: ${{ github.token }}
        INPUT_SINCE: ${{ inputs.since || github.event.merge_group.base_sha }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_EXCLUDE: ${{ inputs.exclude }}
        INPUT_ACCEPT: ${{ inputs.accept }}
        INPUT_LABELS: ${{ inputs.labels }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_SEAL: ${{ inputs.seal }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_JUDGE: ${{ inputs.judge }}
        INPUT_JUDGE_BUDGET: ${{ inputs.judge-budget }}
      run: node --import tsx scripts/action.ts

    - name: Upload SARIF
      if: inputs.upload-sarif == 'true' && steps.scan.outputs.sarif != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.scan.outputs.sarif }}
        category: memsweep

    - name: Pass or fail
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        STATUS: ${{ steps.scan.outputs.status }}
      run: exit "${STATUS:-2}"
