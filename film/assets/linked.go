package assets

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"caskfilm/common/imports"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/library"
)

// reimportLinked takes a Flow project's present place, size and length. It returns what to tell the caller.
func reimportLinked(e *edit.Edit, asset library.Asset, file imports.File) (note string) {
	if _, found := asset.Locate(e.Dir); !found {
		asset = asset.Relinked(file.Path, file.Fingerprint, e.Dir)
		note = fmt.Sprintf("it was found at %s, and is read from there", filepath.Dir(file.Path))
	}
	asset.Media = file.Media
	e.KeepLinked(asset)
	return note
}

// errOtherProject refuses to relink a Flow project to something else, or a file to a project, unasked.
func errOtherProject(path string, asset library.Asset) error {
	return fault.New(fault.BadMedia, "%s is not the same project or file as %s; set replace to use it all the same",
		path, ListNames([]library.Asset{asset}))
}

// filesIn lists the file at a path, or all that are in the folder there.
func filesIn(path string) (files []fs.FileInfo) {
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error { // what cannot be seen is not counted
		if err == nil && !info.IsDir() {
			files = append(files, info)
		}
		return nil
	})
	return files
}
