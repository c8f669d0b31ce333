.PHONY: run build install uninstall package deb generate lint test test-model bench bench-cost

PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)

GOLANGCI_LINT := .tools/golangci-lint
MODULES := frontend/node_modules/.package-lock.json
PAGES := frontend/dist/app/index.html

# On Linux the window needs GTK and WebKit. Without them the app opens in the browser.
ifeq ($(shell go env GOOS),linux)
WINDOW_TAGS = $(shell pkg-config --exists gtk+-3.0 webkit2gtk-4.1 2>/dev/null && echo desktop,production,webkit2_41)
else
WINDOW_TAGS = desktop,production
endif
ifeq ($(shell go env GOOS),darwin)
export CGO_LDFLAGS += -framework UniformTypeIdentifiers
endif

run: build
	./turnout

build: $(PAGES)
	go build -tags "$(WINDOW_TAGS)" -o turnout .
	@test -n "$(WINDOW_TAGS)" || printf '%s\n' "Built without a window, so Turnout opens in the browser. To add the window:" \
		"  sudo apt-get install gcc pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev"

install: build
	build/install.sh install "$(PREFIX)" "$(DESTDIR)"

uninstall:
	build/install.sh uninstall "$(PREFIX)" "$(DESTDIR)"

# Writes to dist/ every package that this system can build: the macOS app on a Mac, the rest on Debian or Ubuntu.
package: $(PAGES)
	build/package.sh

deb: $(PAGES)
	build/package.sh deb

$(MODULES): frontend/package-lock.json
	cd frontend && npm ci --no-audit --no-fund

$(PAGES): $(MODULES) $(shell find frontend/src frontend/participant -type f ! -name '*.test.ts') $(wildcard frontend/*.html frontend/*.ts frontend/public/*)
	cd frontend && npm run build

$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0

# Rewrites the frontend's types after a change to the API.
generate: $(MODULES)
	cd frontend && npm run generate

lint: $(GOLANGCI_LINT) $(MODULES)
	$(GOLANGCI_LINT) run --build-tags realmodel ./...
	$(if $(WINDOW_TAGS),$(GOLANGCI_LINT) run --build-tags $(WINDOW_TAGS) ./app/...)
	cd bench && ../$(GOLANGCI_LINT) run ./...
	cd frontend && npm run lint && npm run typecheck

# The race detector needs cgo. Under -race, e2e also builds the program that it drives with the detector.
test:
	build/test-tools.sh
	$(MAKE) lint build
	cd frontend && npm test
	CGO_ENABLED=1 go test -race -timeout 30m ./...
	cd frontend && npm run e2e

# Compares three shipped pipelines through a small real model on Ollama; see docs/models.md.
test-model:
	build/with-model.sh go test -tags realmodel -run RealModel -count 1 -timeout 120m -v ./e2e

# Version 0.1.0, which the cost of a comparison is measured against.
.tools/bench/turnout-0.1.0:
	mkdir -p .tools/0.1.0
	git archive 85d72f5eff133e18754c3f3f3ce8374a6055fdd5 | tar -x -C .tools/0.1.0
	cd .tools/0.1.0 && CGO_ENABLED=0 go build -o "$(CURDIR)/$@" .
	rm -r .tools/0.1.0

# Only the tables of tokens and of cost, which take under a minute.
bench-cost: .tools/bench/turnout-0.1.0
	CGO_ENABLED=0 go build -o .tools/bench/turnout .
	cd bench && go run . -programs "$(CURDIR)/.tools/bench" -rounds 0 -stored 0

# The peers are installed under bench/, outside the product's module.
bench: $(PAGES) .tools/bench/turnout-0.1.0
	go test -run '^$$' -bench . -benchmem ./backend/...
	build/test-tools.sh
	CGO_ENABLED=0 go build -o .tools/bench/turnout .
	if [ "$$(uname)" = Linux ]; then go build -tags desktop,production,webkit2_41 -o .tools/bench/turnout-window .; fi
	cd bench/langgraph && npm ci --no-audit --no-fund
	cd bench && go build -o ../.tools/bench/ . ./eino ./floor && ../.tools/bench/bench -programs "$(CURDIR)/.tools/bench"
	cd frontend && TURNOUT_BINARY="$(CURDIR)/.tools/bench/turnout" npm run bench composer
