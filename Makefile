# Needs Go and a C compiler. `make lint` also needs Node.js, for the web pages' types.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
DIST ?= dist
STAMP := -X github.com/evolve/evolve/internal/plumbing/build.release=$(VERSION)
LINTER := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
TYPESCRIPT := typescript@5.9.3
ARCHIVE := evolve-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
BENCH_FIELD := go run ./internal/tools/benchfield
# Scripts call mars thousands of times, and it starts sooner with the C library linked in. Not every system has one to link.
STATIC = $(if $(filter /%,$(shell $(shell go env CC) -print-file-name=libc.a)),-extldflags=-static)
CONCURRENT_TESTS := Worker|CtrlC|Stopped|Interrupted|HangUp|Generator|Site|Match

.PHONY: build run test test-slow test-race test-purego test-cross lint bench bench-field bench-search hills dist clean

build: ## the three commands, in bin/
	go build -ldflags '$(STAMP)' -o bin/ ./cmd/evolve ./cmd/corewar
	go build -ldflags '$(STATIC)' -o bin/ ./cmd/mars

run: build ## evolve a koth warrior for a minute
	bin/evolve -config configs/hill.toml

test: ## the quick tests
	go test ./...

test-slow: ## long differential tests, and real processes being killed
	go test -tags slow -run Slow -timeout 40m ./...

# The games and codecs work on one goroutine, but for Redcode's long matches. Whole runs of each game show that they can be shared.
test-race: ## the packages and tests with goroutines, under the race detector
	go test -race -timeout 40m $(shell go list ./fitness/... ./runs/... ./internal/... | grep -v /setup/games)
	go test -race -timeout 40m -run '$(CONCURRENT_TESTS)' . ./cmd/evolve ./sim/redcode

test-purego: ## the two games that have C kernels, without them
	go test -tags purego ./sim/koth/... ./sim/redcode/...
	go test -tags purego -run 'TestScripts/(play|melee)|TestPMARS' ./cmd/evolve

test-cross: ## Linux arm64 under QEMU and Windows under Wine, beside this machine; go vet for macOS
	go test -tags cross -run '^TestCross' -count 1 -timeout 40m ./cmd/evolve

lint:
	go run $(LINTER) run --timeout 20m ./...
	npx --yes --package $(TYPESCRIPT) tsc --project internal/view/web

bench: ## the simulators beside their baselines; run it on a quiet machine
	go test -p 1 -run '^$$' -bench Report -benchtime 1x -timeout 60m ./...

bench-field: ## learning curves on real hills, beside a random search; about a day of two cores
	$(BENCH_FIELD) -rules nano -time 20m default 'search.parts=[]' random
	$(BENCH_FIELD) -rules tiny -time 30m default 'search.parts=[]' random
	$(BENCH_FIELD) -rules 94nop -time 1h default random
	$(BENCH_FIELD) -contest unseen -rules nano -time 20m default
	$(BENCH_FIELD) -contest unseen -rules tiny -time 30m default
	$(BENCH_FIELD) -contest unseen -rules 94nop -time 30m default 'search.parts=[]'
	for rules in 94 lp 88; do $(BENCH_FIELD) -contest unseen -rules $$rules -time 10m default || exit; done
	$(BENCH_FIELD) -contest unseen -rules vm42 -time 5m default
	$(BENCH_FIELD) -contest unseen -rules vm42 -time 5m -opponents 8 default

bench-search: ## short curves by counted battles, inside the training folders, to choose defaults by; about half an hour
	$(BENCH_FIELD) -train-only -rules nano -battles 16e6 -seeds 6 default random
	$(BENCH_FIELD) -train-only -rules tiny -battles 4e6 default random

hills: build ## breed the built-in Redcode hills again, from the parts; about six minutes of one core
	bash internal/tools/breedhills.sh bin/evolve

dist: ## an archive of the three commands, in dist/
	rm -rf $(DIST)/$(ARCHIVE)
	go build -trimpath -ldflags '-s -w $(STAMP)' -o $(DIST)/$(ARCHIVE)/ ./cmd/...
	mkdir $(DIST)/$(ARCHIVE)/configs
	cp configs/*.toml $(DIST)/$(ARCHIVE)/configs/
	cp -R README.md docs $(DIST)/$(ARCHIVE)/
	tar -C $(DIST) -czf $(DIST)/$(ARCHIVE).tar.gz $(ARCHIVE)
	rm -rf $(DIST)/$(ARCHIVE)

clean:
	rm -rf bin dist
