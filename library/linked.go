package library

import (
	"path/filepath"

	"caskfilm/engine/projectdir"
)

// Linked describes a project that plays as a video. Its file is the project's database, and it is drawn afresh for each use.
type Linked struct {
	// Identity finds it again when its folder has moved. A copy of that folder has the same.
	Identity string `json:"identity"`
	// Names are the {{names}} in its texts, which each clip can fill.
	Names []string `json:"names,omitempty"`
}

// linkedExtension ends the name of such a project's folder.
const linkedExtension = ".caskflow"

// FileOf returns the file that a path to media stands for. That of a Flow project's folder is its database.
func FileOf(path string) string {
	if path != "" && Ext(filepath.Clean(path)) == linkedExtension {
		return projectdir.File(path)
	}
	return path
}

// IsProjectFile reports whether a path is that of a project's database.
func IsProjectFile(path string) bool { return filepath.Base(path) == projectdir.FileName }

// NameOf returns what people call a file. A project goes by its folder.
func NameOf(path string) string {
	if IsProjectFile(path) {
		path = filepath.Dir(path)
	}
	return filepath.Base(path)
}

// projectFingerprint is alike for every project, since a link is to whatever is in its place, and an edit there changes no asset.
// Nor may the file be read: closing it could drop the locks that SQLite has on it.
func projectFingerprint(file fileState) Fingerprint {
	return Fingerprint{Modified: file.Modified, Content: "project"}
}
