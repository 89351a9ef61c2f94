version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    rules:
      # Closing something that was only read cannot lose anything.
      - linters: [errcheck]
        source: defer .*[cC]lose\(\)|defer os\.Remove
      # Misspellings are part of what the tests feed in.
      - linters: [misspell]
        path: _test\.go
formatters:
  enable: [gofmt]
