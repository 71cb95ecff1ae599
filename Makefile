# Every target installs what it needs beyond Go and make, and says so first.
export CGO_ENABLED = 0

.PHONY: build demo test test-race test-newest lint stress bench setup clean

build:
	go build -trimpath -o bin/ ./cmd/...

setup:
	@scripts/setup ffmpeg
