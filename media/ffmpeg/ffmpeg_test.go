package ffmpeg

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/internal/fault"
)

func TestValuesStayTextInAGraph(t *testing.T) {
	const text = `it's a:b=c,[d];e\f`
	var graph Graph
	var out bytes.Buffer
	tagged := graph.Source(F("color=s=16x16:d=0.04"), F("metadata=add:key=k:value=%v", text), F("metadata=print:file=-"))
	if _, err := Run(t.Context(), Command{Args: graph.To(tagged, "-", Options{"f": "null"}), Stdout: &out}); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "k="+text+"\n") {
		t.Errorf("the filter was given %q", out.String())
	}
}

func TestAMissingOrOldFFmpegIsNamed(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("CASKFILM_FFMPEG", dir)
	if _, err := Find(t.Context()); !fault.Is(err, fault.NoFFmpeg) || !strings.Contains(err.Error(), "apt-get install ffmpeg") {
		t.Errorf("with no ffmpeg: %v", err)
	}
	for _, name := range []string{"ffmpeg", "ffprobe"} {
		os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\necho ffmpeg version 4.4.2-0ubuntu0 Copyright\n"), 0o755)
	}
	if _, err := Find(t.Context()); !fault.Is(err, fault.NoFFmpeg) || !strings.Contains(err.Error(), "4.4.2") {
		t.Errorf("with ffmpeg 4.4: %v", err)
	}
}

func TestAFullDiskIsNamed(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	var graph Graph
	args := graph.To(graph.Source(F("color=s=16x16:d=1")), FileURL("/dev/full"), Options{"f": "rawvideo"})
	_, err := Run(t.Context(), Command{Args: args})
	if !fault.Is(err, fault.DiskFull) {
		t.Errorf("got %v", err)
	}
}
