package exports

import (
	"path/filepath"

	"caskfilm/common/documents"
	"caskfilm/export/destination"
	"caskfilm/film"
	"caskfilm/film/document"
	"caskfilm/film/edit"
)

// batchSource is a project or a document that films are made from.
type batchSource struct {
	document.Document
	path string
	// A document has no state in its view.
	view edit.View
	// protected protects its media.
	protected destination.Destination
}

func readSource(c edit.Call, path string) (batchSource, error) {
	if documents.IsDocument(path) {
		read, err := document.Read(path)
		return batchSource{Document: read, path: path, view: edit.View{Dir: filepath.Dir(path)}}, err
	}
	return readProject(c, path)
}

// readProject leaves the open project as it is, and takes no lease.
func readProject(c edit.Call, path string) (batchSource, error) {
	open, err := film.Format.Open(path)
	if err != nil {
		return batchSource{}, err
	}
	defer open.Close()
	return sourceOf(c, open)
}

func sourceOf(c edit.Call, open *film.Project) (batchSource, error) {
	v := c.ViewOf(open, open.Snapshot())
	described, err := document.Of(v.State, v.Dir)
	if err != nil {
		return batchSource{}, err
	}
	guarded, err := edit.Guard.Protect(open, destination.Destination{})
	return batchSource{Document: described, path: v.Dir, view: v, protected: guarded}, err
}
