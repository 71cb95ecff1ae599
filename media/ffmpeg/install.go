// Package ffmpeg finds and runs ffmpeg and ffprobe, and builds their arguments.
// Everything here works with every version from 5.1 to 9.
package ffmpeg

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
)

// program is ffmpeg or ffprobe.
type program string

const (
	ffmpeg  program = "ffmpeg"
	ffprobe program = "ffprobe"
)

// HowToInstall says how to get ffmpeg.
const HowToInstall = "install ffmpeg 5.1 or later (`sudo apt-get install ffmpeg` or `brew install ffmpeg`), " +
	"or set CASKFILM_FFMPEG to the program or its folder"

// LacksEncoders says which encoders ffmpeg was built without, and how to get them.
func LacksEncoders(names []string) string {
	return "this ffmpeg was built without " + strings.Join(names, " and ") + "; " + HowToInstall
}

func (p program) locate() (string, error) {
	name, where := string(p), "on PATH"
	if chosen := os.Getenv("CASKFILM_FFMPEG"); chosen != "" {
		where = "at CASKFILM_FFMPEG=" + chosen
		switch info, err := os.Stat(chosen); {
		case err == nil && info.IsDir():
			name = filepath.Join(chosen, name)
		case p == ffmpeg:
			name = chosen
		default:
			name = filepath.Join(filepath.Dir(chosen), name)
		}
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fault.New(fault.NoFFmpeg, "ffmpeg is needed, but there is no %s %s; %s", p, where, HowToInstall)
	}
	return filepath.Abs(path)
}

// Installation is the ffmpeg in use.
type Installation struct {
	Path    string `json:"path"`
	Version string `json:"version"`
	// Build is all that ffmpeg says of itself. Renders are cached under it.
	Build string `json:"-"`
}

// installations remembers each program file that has been asked for its version.
var installations sync.Map

// versionCache has their answers from earlier runs, if it is set.
var versionCache *cache.Cache

// SetCache spares later runs the start of an ffmpeg that only says its version. A program calls it before it uses ffmpeg.
func SetCache(c *cache.Cache) { versionCache = c }

// buildOf returns all that a program file says of itself.
func buildOf(ctx context.Context, file string) (string, error) {
	ask := func() (string, error) {
		var out bytes.Buffer
		_, err := ffmpeg.run(ctx, Command{Args: []string{"-version"}, Stdout: &out})
		return out.String(), err
	}
	if versionCache == nil {
		return ask()
	}
	return cache.Memo(versionCache, cache.KeyOf("ffmpeg", file), ask)
}

// Find returns the ffmpeg in use, once it is sure that ffprobe is there too.
func Find(ctx context.Context) (Installation, error) {
	path, err := ffmpeg.locate()
	if err != nil {
		return Installation{}, err
	}
	if _, err := ffprobe.locate(); err != nil {
		return Installation{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return Installation{}, err
	}
	file := fmt.Sprint(path, info.Size(), info.ModTime())
	if known, ok := installations.Load(file); ok {
		return known.(Installation), nil
	}
	found := Installation{Path: path}
	if found.Build, err = buildOf(ctx, file); err != nil {
		return Installation{}, err
	}
	if _, err := fmt.Sscanf(found.Build, "ffmpeg version %s", &found.Version); err != nil {
		return Installation{}, fault.New(fault.NoFFmpeg, "%s is not ffmpeg; %s", path, HowToInstall)
	}
	var major, minor int
	if n, _ := fmt.Sscanf(strings.TrimPrefix(found.Version, "n"), "%d.%d", &major, &minor); n == 2 && 100*major+minor < 501 {
		return Installation{}, fault.New(fault.NoFFmpeg, "%s is version %s, which is too old; %s", path, found.Version, HowToInstall)
	}
	installations.Store(file, found)
	return found, nil
}

// Encoders lists the names of the encoders that ffmpeg was built with.
func Encoders(ctx context.Context) ([]string, error) {
	var out bytes.Buffer
	if _, err := Run(ctx, Command{Args: []string{"-encoders"}, Stdout: &out}); err != nil {
		return nil, err
	}
	_, table, _ := strings.Cut(out.String(), "------")
	var names []string
	for line := range strings.Lines(table) {
		if fields := strings.Fields(line); len(fields) > 1 {
			names = append(names, fields[1])
		}
	}
	return names, nil
}
