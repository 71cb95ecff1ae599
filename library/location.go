package library

import (
	"path/filepath"
	"slices"

	"caskfilm/internal/naming"
)

// Location is where a file was seen, both from the root and from the project's folder,
// so that it is found whether the project moves alone or together with its media.
type Location struct {
	Path     string `json:"path"`
	Relative string `json:"relative,omitempty"`
	// Origin is where the file was copied from, if it was collected into the project.
	Origin string `json:"origin,omitempty"`
}

// LocationOf describes an absolute path for the project in a folder.
func LocationOf(path, projectDir string) Location {
	relative, _ := filepath.Rel(projectDir, path) // none leads to another drive
	return Location{Path: path, Relative: filepath.ToSlash(relative)}
}

// MovedTo is LocationOf for a file that is still the same one.
func (l Location) MovedTo(path, projectDir string) Location {
	moved := LocationOf(path, projectDir)
	moved.Origin = l.Origin
	return moved
}

// Candidates lists the places where the file may be now.
func (l Location) Candidates(projectDir string) []string {
	if l.Relative == "" {
		return []string{naming.OnDisk(l.Path)}
	}
	return slices.Compact([]string{naming.OnDisk(filepath.Join(projectDir, filepath.FromSlash(l.Relative))), naming.OnDisk(l.Path)})
}

// KnownPaths lists every path that is or was this media. None may be overwritten, and importing any gives this asset.
func (l Location) KnownPaths(projectDir string) []string {
	if l.Origin == "" {
		return l.Candidates(projectDir)
	}
	return append(l.Candidates(projectDir), l.Origin)
}

// Files returns the asset's file at a place, and those that it needs beside it.
func (a Asset) Files(path string) []string {
	if a.Media.Kind == Lottie {
		return append(a.imagePaths(path), path)
	}
	return append(a.Media.Geometry.filePaths(path), path)
}

// Presence says whether an asset's file is there, and unchanged.
type Presence int

const (
	Missing Presence = iota
	// Changed means that a file is there, but with other contents than were imported.
	Changed
	Present
)

// Find returns where an asset's file is now. A place that has the same contents is preferred to one where the file was replaced.
func (a Asset) Find(projectDir string) (path string, presence Presence) {
	if a.Offline != nil { // its clips' source times may not be the file's until it is relinked
		return "", Missing
	}
	for _, candidate := range a.Candidates(projectDir) {
		now, err := FingerprintOf(candidate)
		if err == nil && a.Matches(now) && a.Identity().Content != "" {
			now, err = Identify(candidate)
		}
		switch {
		case err != nil:
		case a.MatchesAt(candidate, now):
			return candidate, Present
		case presence == Missing:
			path, presence = candidate, Changed
		}
	}
	return path, presence
}

// Locate is Find for those who only need a file to read. It returns false if there is none.
func (a Asset) Locate(projectDir string) (path string, found bool) {
	there := slices.DeleteFunc(a.Candidates(projectDir), func(path string) bool {
		_, err := statFile(path)
		return err != nil
	})
	if len(there) == 1 && a.Offline == nil { // with no choice to make, nothing need be read
		return there[0], true
	}
	path, presence := a.Find(projectDir)
	return path, presence != Missing
}
