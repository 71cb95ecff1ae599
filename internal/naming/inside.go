package naming

import "path/filepath"

// IsInside reports whether a path lies anywhere under a folder.
func IsInside(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && relative != "." && filepath.IsLocal(relative)
}
