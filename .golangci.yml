version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - forbidigo
    - lll
    - misspell
    - nilerr
    - paralleltest
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A struct tag cannot be wrapped.
      - linters: [lll]
        source: '`(json|yaml|query|path|header|doc|enum):".*`'
      # A test's raw JSON or CSV is clearer in one piece.
      - linters: [lll]
        path: _test\.go$
        source: '`|^\s*["{].*":'
      # End-to-end tests mostly wait for other processes, so each must run in parallel.
      - linters: [paralleltest]
        path-except: ^e2e/
      - linters: [paralleltest]
        path: ^e2e/realmodel_test\.go
      # Tests, the fake model server and the benchmarks stand for other programs, which have their own encoders.
      - linters: [forbidigo]
        path: _test\.go$|^(backend/codec|backend/model/modeltest|bench|e2e)/
    paths:
      - node_modules
  settings:
    lll:
      line-length: 130
      tab-width: 4
    paralleltest:
      ignore-missing-subtests: true
    depguard:
      rules:
        experimental-json:
          # Besides codec, these two read JSON token by token, which encoding/json does too slowly.
          files: ["!**/backend/codec/**", "!**/backend/importer/**", "!**/backend/pipeline/schema/**"]
          deny:
            - pkg: github.com/go-json-experiment/json
              desc: read and write JSON with backend/codec
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^json\.(Marshal|MarshalIndent|MarshalWrite|MarshalEncode|NewEncoder)$
          msg: write JSON with backend/codec
    staticcheck:
      # Errors here are sentences for people, and may start with a name or end with a stop.
      checks: [all, -ST1005]
    revive:
      enable-default-rules: true
      rules:
        - name: error-strings
          disabled: true
formatters:
  enable:
    - gofmt
