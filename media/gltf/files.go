package gltf

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
)

// loadURI returns what a URI holds: its own data, or a file in the model's folder or below it.
func (r *reader) loadURI(uri string) ([]byte, error) {
	if inline, isData := strings.CutPrefix(uri, "data:"); isData {
		_, encoded, isBase64 := strings.Cut(inline, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if !isBase64 || err != nil {
			return nil, errMalformed("its data URI is not base64")
		}
		return data, nil
	}
	name, err := url.PathUnescape(uri)
	if err != nil { // the writer did not escape the name, which has a %
		name = uri
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if first, _, _ := strings.Cut(name, "/"); !filepath.IsLocal(name) || strings.Contains(first, ":") {
		return nil, errOutside(uri)
	}
	if onDisk, err := filepath.Rel(r.folder.Name(), naming.OnDisk(filepath.Join(r.folder.Name(), name))); err == nil {
		name = filepath.ToSlash(onDisk)
	}
	if r.files[name] == nil {
		r.files[name], err = r.readFile(name)
		if err != nil {
			return nil, err
		}
		r.Files = append(r.Files, name)
	}
	return r.files[name], nil
}

func (r *reader) readFile(name string) ([]byte, error) {
	switch info, err := r.folder.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errMalformed("its file %.200q is missing; put that in the model's folder", name)
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil: // a root refuses a link that leads out of it, with no error value of its own
		return nil, errOutside(name)
	case !info.Mode().IsRegular():
		return nil, errMalformed("%.200q is not an ordinary file", name)
	case info.Size() > r.bytesLeft:
		return nil, errLimit("with %.200q its files have over %d MB, which is the limit", name, MaxBytes>>20)
	default:
		r.bytesLeft -= info.Size()
	}
	return r.folder.ReadFile(name)
}

func errOutside(name string) error {
	return fault.New(fault.Denied, "%.200q leads outside the model's folder, where nothing is read; put the file itself beside the model, or export one GLB file", name)
}

func (r *reader) buffer(index integer) ([]byte, error) {
	if data, read := r.buffers[index]; read {
		return data, nil
	}
	described, err := lookup(r.Buffers, "buffer", index)
	if err != nil {
		return nil, err
	}
	var data []byte
	if described.URI != "" {
		data, err = r.loadURI(described.URI)
	} else if index == 0 {
		data = r.binChunk
	}
	if err == nil && integer(len(data)) < described.ByteLength {
		err = errMalformed("it is cut short: it has %d bytes of %d", len(data), described.ByteLength)
	}
	if err != nil {
		return nil, wrapAt("buffer", index, err)
	}
	r.buffers[index] = data[:described.ByteLength]
	return r.buffers[index], nil
}

// bufferView returns the bytes of a buffer view, and its stride if it has one.
func (r *reader) bufferView(index integer) (data []byte, stride integer, err error) {
	view, err := lookup(r.BufferViews, "buffer view", index)
	if err != nil {
		return nil, 0, err
	}
	data, err = r.buffer(view.Buffer)
	if err != nil {
		return nil, 0, err
	}
	if view.ByteOffset+view.ByteLength > integer(len(data)) {
		return nil, 0, errMalformed("buffer view %d runs past the end of its buffer", index)
	}
	return data[view.ByteOffset:][:view.ByteLength], view.ByteStride, nil
}
