// Package projectdir names the parts of a project's folder, for code that must know them and opens no project.
package projectdir

import "path/filepath"

// The names of what a project's folder holds.
const (
	FileName  = "project.db"
	MediaName = "media"
)

// File returns a project's database.
func File(dir string) string { return filepath.Join(dir, FileName) }

// Media returns the folder of a project's generated and collected files.
func Media(dir string) string { return filepath.Join(dir, MediaName) }
