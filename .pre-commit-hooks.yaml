- id: memsweep
  name: memsweep
  description: Stops a commit that plants instructions in what AI agents load.
  entry: memsweep scan --staged
  language: node
  # Any file can become an agent's through an import, and a deletion can remove a guard.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
