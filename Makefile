# Each target installs what it needs beyond Go and make, and says so first.
export CGO_ENABLED = 0
# Debug tables are a tenth of the work of compiling, and stack traces need none.
export GOFLAGS := $(shell go env GOFLAGS) -gcflags=all=-dwarf=false

NEWEST := $(CURDIR)/.tools/ffmpeg
LEAN := $(CURDIR)/.tools/ffmpeg-lean
REMOTION := $(CURDIR)/.tools/remotion
PREFIX ?= $(HOME)/.local
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

.PHONY: build setup install dist demo test test-all test-browser test-release test-race test-neon test-newest lint fuzz stress bench clean

build:
	go build -o bin/ ./cmd/...

setup:
	@scripts/setup ffmpeg heif-convert rsvg-convert flite espeak-ng pocketsphinx_continuous noto-fonts

install: build
	@scripts/setup ffmpeg
	install -d "$(PREFIX)/bin" "$(PREFIX)/share/bash-completion/completions" "$(PREFIX)/share/zsh/site-functions" "$(PREFIX)/share/fish/vendor_completions.d"
	install bin/caskfilm bin/caskflow bin/cask-mcp "$(PREFIX)/bin/"
	set -e; for app in caskfilm caskflow; do \
		bin/$$app completion bash >"$(PREFIX)/share/bash-completion/completions/$$app"; \
		bin/$$app completion zsh >"$(PREFIX)/share/zsh/site-functions/_$$app"; \
		bin/$$app completion fish >"$(PREFIX)/share/fish/vendor_completions.d/$$app.fish"; \
	done
	@scripts/path-notice "$(PREFIX)/bin"

# Windows gets no archive, but must compile.
dist: build
	scripts/dist $(TARGETS)
	GOOS=windows go build -trimpath ./cmd/...

# `make demo MEDIA=folder` cuts your own footage. Make exports a variable that is given on its command line.
demo: setup build
	go run ./examples/demo -bin bin -out demo -media "$$MEDIA"
	go run ./examples/launch -bin bin -out demo
	go run ./examples/link -bin bin -out demo

# From an empty cache, half of the time is compiling. Code that is not hot is a third quicker to compile without inlining.
NOT_HOT := caskfilm/film/... caskfilm/mcp/... caskfilm/cmd/... caskfilm/e2e/... caskfilm/bench caskfilm/examples/... \
	caskfilm/export caskfilm/generation/... google.golang.org/... github.com/aws/...
test test-all test-browser test-newest lint: GOFLAGS += $(foreach packages,$(NOT_HOT),'-gcflags=$(packages)=-dwarf=false -l')
test: export GOGC = 400

# Vet is left to lint. One package more than there are cores keeps them busy while a test waits.
test: setup
	PATH="$(LEAN)/path:$$PATH" go test -short -vet=off -p $$(($$(getconf _NPROCESSORS_ONLN) + 1)) ./...

# The tests start ffmpeg thousands of times. Debian's takes 90 ms to load its 200 libraries, and conda-forge's 5.1 takes 15.
ifeq ($(shell command -v micromamba >/dev/null && uname -sm),Linux x86_64)
test: $(LEAN)/path
endif

# The folder has the two programs alone, so that none of conda's others hides one of the system's.
$(LEAN)/path:
	@echo "Installing conda-forge's ffmpeg 5.1 into $(LEAN) with micromamba"
	micromamba create -y -q -p $(LEAN) -c conda-forge 'ffmpeg=5.1.2=gpl*'
	mkdir $@ && ln -s ../bin/ffmpeg ../bin/ffprobe $@

# Every test on the system's ffmpeg, with what `make test` leaves out: the slow ones, and two thirds of each long table.
test-all: setup
	go test -vet=off -timeout 40m ./...

# The monitor page, a spliced export, and the painter's pictures, in headless Chromium.
test-browser: setup node_modules
	@scripts/setup chromium
	go test -vet=off -tags browser -run 'Chromium|APersonWatches' ./e2e ./media/paint ./mcp/tools/flow

node_modules: package-lock.json
	@scripts/setup npm
	npm ci --silent --ignore-scripts
	@touch $@

# This machine's archive, and a clone that is installed, each used from outside the checkout.
test-release: setup
	$(MAKE) dist TARGETS=$$(go env GOOS)/$$(go env GOARCH)
	go test -vet=off -count=1 -tags release -run ItWorks ./e2e

# The race detector needs a C compiler, and compiles everything again.
test-race: setup
	@scripts/setup cc
	CGO_ENABLED=1 go test -race -run 'AtOnce|Readers|Queued' ./mcp/... ./engine/... ./internal/... ./generation

# The pixel tests as arm64, which holds the kernels' NEON versions to plain Go. An arm64 machine needs no emulator.
test-neon: EMULATOR = $(if $(filter arm64,$(shell go env GOHOSTARCH)),,qemu-aarch64)
test-neon:
	@scripts/setup $(EMULATOR)
	GOARCH=arm64 go vet ./media/raster/... ./media/neural
	GOARCH=arm64 go test -vet=off -exec "$(EMULATOR)" ./media/raster/... ./media/paint/... ./media/neural

# The tests that use ffmpeg, with conda-forge's newest build, which also brings OpenH264 as a second decoder.
test-newest: setup $(NEWEST)/bin/ffmpeg
	CASKFILM_FFMPEG=$(NEWEST)/bin/ffmpeg go test -vet=off -timeout 40m ./export ./library/... ./film/assets ./media/ffmpeg

$(NEWEST)/bin/ffmpeg:
	@echo "Installing conda-forge's ffmpeg into $(NEWEST) with micromamba"
	micromamba create -y -q -p $(NEWEST) -c conda-forge ffmpeg

lint: node_modules
	@unformatted=$$(gofmt -l $$(go list -f '{{.Dir}}' ./...)); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	@go run ./scripts/longlines $$(find * -name node_modules -prune -o -name '*.go' -print)
	go vet -tags browser,release ./...
	go tool staticcheck -tags browser,release ./...
	node_modules/.bin/eslint --config mcp/monitor/eslint.config.mjs mcp/monitor/page bench/remotion
	node_modules/.bin/tsc --project mcp/monitor
	node_modules/.bin/tsc --project bench/remotion

# FUZZ passes a pattern and a time, as in `make fuzz FUZZ="EDL 1m"`.
fuzz: setup
	scripts/fuzz $(FUZZ)

stress: setup
	CASKFILM_STRESS=1 go test -count=1 -timeout 90m ./...

# BENCH passes flags, as in `make bench BENCH="-only rough -sizes 720"`.
bench: setup build $(REMOTION)/node_modules
	@scripts/setup melt ps chromium-headless-shell ip cc librlottie-dev
	go run ./bench -bin bin -remotion $(REMOTION) $(BENCH)

$(REMOTION)/node_modules:
	@scripts/setup npm
	@echo "Installing Remotion, which is free for evaluation, into $(REMOTION) with npm"
	npm install --prefix $(REMOTION) --silent --save-exact $(addsuffix @4.0.541,remotion @remotion/renderer @remotion/bundler) react@19 react-dom@19

clean:
	rm -rf bin demo dist .tools node_modules
