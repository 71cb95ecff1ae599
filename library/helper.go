package library

import (
	"context"
	"os/exec"
	"path/filepath"

	"caskfilm/internal/fault"
	"caskfilm/media/ffmpeg"
)

// Helper is a program that some kinds of file need.
type Helper struct {
	Program, For, HowToInstall string
}

// Locate looks beside ffmpeg too, because a client may start the engine with a PATH that has neither.
func (h Helper) Locate(ctx context.Context) (string, error) {
	tool, _ := ffmpeg.Find(ctx)
	for _, name := range []string{h.Program, filepath.Join(filepath.Dir(tool.Path), h.Program)} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fault.New(fault.BadMedia, "%s need %s, which is not installed; get it with %s", h.For, h.Program, h.HowToInstall)
}
