version: "2"
run:
  build-tags: [slow, cross]
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  settings:
    forbidigo:
      forbid:
        - pattern: ^(fmt\.Print.*|os\.Stdout)$
          msg: write results to stdout, which notices a failed write
        - pattern: ^os\.(WriteFile|Create)$
          msg: use atomicfile.Write, which keeps the old file if it fails
    misspell:
      # The robot language's keywords are French, Spanish, German and Portuguese too.
      ignore-rules: [funcion, definir, repetir, senão, sino]
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: exported
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: unused-parameter
        - name: var-naming
  exclusions:
    presets: [std-error-handling]
    rules:
      - linters: [forbidigo]
        path-except: cmd/evolve/
      - linters: [forbidigo]
        path: (_test|output)\.go$
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/evolve/evolve]
