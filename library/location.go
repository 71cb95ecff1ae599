package library

import (
	"path/filepath"
	"slices"
)

// Location is where a file was seen, both from the root and from the project's folder,
// so that it is found whether the project moves alone or together with its media.
type Location struct {
	Path     string `json:"path"`
	Relative string `json:"relative,omitempty"`
}

// LocationOf describes an absolute path for the project in a folder.
func LocationOf(path, projectDir string) Location {
	relative, _ := filepath.Rel(projectDir, path) // none leads to another drive
	return Location{path, filepath.ToSlash(relative)}
}

// Candidates lists the places where the file may be now.
func (l Location) Candidates(projectDir string) []string {
	if l.Relative == "" {
		return []string{l.Path}
	}
	return slices.Compact([]string{filepath.Join(projectDir, filepath.FromSlash(l.Relative)), l.Path})
}

// Locate returns where an asset's file is now, and false if it is offline.
// A place that has the same content is preferred to one where the file was replaced.
func (a Asset) Locate(projectDir string) (path string, found bool) {
	for _, candidate := range a.Candidates(projectDir) {
		switch now, err := FingerprintOf(candidate); {
		case err != nil:
		case now.SameContent(a.Fingerprint):
			return candidate, true
		case !found:
			path, found = candidate, true
		}
	}
	return path, found
}
