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
      # The QF checks are an editor's optional rewrites, not findings.
      checks: [all, -QF*]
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
