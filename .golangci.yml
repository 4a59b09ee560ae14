version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - nilnesserr
    - nolintlint
    - reassign
    - unconvert
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # A message that cannot be shown has nowhere else to go.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # QF is an editor's optional rewrites; ST1020 objects to a comma after a comment's first word.
      checks: [all, -QF*, -ST1020]
  exclusions:
    rules:
      # What is deferred is the closing of a file that was only read, or a cleanup.
      - linters: [errcheck]
        source: '^\s*defer (\S+\.Close|os\.Remove(All)?)\('

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
