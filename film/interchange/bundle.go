package interchange

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"caskfilm/film/interchange/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/naming"
)

// otioBundleTimeline is the timeline's file in an OpenTimelineIO bundle. Its media is beside it, in media/.
const otioBundleTimeline = "content.otio"

// Limits on a zipped bundle. Media is meant to be stored as it is, and hardly packs anyway.
const (
	maxEntries = 20_000
	// A bundle may unpack into maxExpansion times its size, or into minUnpackLimit bytes.
	maxExpansion   = 20
	minUnpackLimit = 256 << 20
)

// bundle is an .otioz file.
type bundle struct {
	io.Closer
	name     string
	timeline *zip.File
	// byPath has the files by their paths from the timeline's folder, and byName by the keys of their last parts.
	byPath map[string]*zip.File
	byName map[string][]*zip.File
}

func openBundle(name string) (*bundle, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, fault.New(fault.From(err).Code, "there is no timeline to read: %v", err)
	}
	if !info.Mode().IsRegular() {
		return nil, fault.Invalid("%s is a folder or a device; a bundle that is a folder ends in .otiod", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	b := &bundle{Closer: file, name: name, byPath: map[string]*zip.File{}, byName: map[string][]*zip.File{}}
	if err := b.index(file, info.Size()); err != nil {
		file.Close()
		return nil, err
	}
	return b, nil
}

func entryPath(entry *zip.File) string { return path.Clean(strings.ReplaceAll(entry.Name, `\`, "/")) }

func (b *bundle) index(file io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return b.damagedError(err)
	}
	if len(archive.File) > maxEntries {
		return fault.New(fault.OutOfRange, "%s holds %d files; the limit is %d", b.name, len(archive.File), maxEntries)
	}
	maxUnpacked := uint64(max(maxExpansion*size, minUnpackLimit))
	var unpacked uint64
	var files []*zip.File
	for _, entry := range archive.File {
		name := entryPath(entry)
		unpacked += min(entry.UncompressedSize64, maxUnpacked+1)
		switch {
		case unpacked > maxUnpacked:
			return fault.New(fault.OutOfRange, "%s would unpack into over %d MB, which is the limit for a bundle of its size", b.name, maxUnpacked>>20)
		case name == ".." || strings.HasPrefix(name, "../"):
			return fault.Invalid("%s holds %.200q, which leads out of the bundle", b.name, entry.Name)
		case !entry.Mode().IsRegular():
			continue
		}
		// One that was zipped by hand has its folder around it.
		if path.Base(name) == otioBundleTimeline && (b.timeline == nil || len(name) < len(entryPath(b.timeline))) {
			b.timeline = entry
		}
		files = append(files, entry)
	}
	if b.timeline == nil {
		return fault.Invalid("%s holds no %s, so it is not an OpenTimelineIO bundle", b.name, otioBundleTimeline)
	}
	for _, entry := range files {
		key := naming.Key(path.Base(entryPath(entry)))
		b.byPath[strings.TrimPrefix(entryPath(entry), path.Dir(entryPath(b.timeline))+"/")] = entry
		b.byName[key] = append(b.byName[key], entry)
	}
	return nil
}

func (b *bundle) damagedError(cause error) error {
	return fault.Invalid("%s is not a whole zip file (%v); copy or export it again", b.name, cause)
}

// extract writes out an entry, which the zip reader holds to its stated size and checksum.
func (b *bundle) extract(to io.Writer, entry *zip.File) error {
	const encrypted = 1
	if entry.Flags&encrypted != 0 {
		return fault.Invalid("%s has a password; export it without one", b.name)
	}
	from, err := entry.Open()
	if err != nil {
		return b.damagedError(err)
	}
	defer from.Close()
	_, err = io.Copy(to, from)
	if _, ofDisk := errors.AsType[*fs.PathError](err); err == nil || ofDisk || fault.Is(err, fault.Cancelled) {
		return err
	}
	return b.damagedError(err)
}

func (b *bundle) timelineText() ([]byte, error) {
	if size := b.timeline.UncompressedSize64; size > model.MaxBytes {
		return nil, fault.New(fault.OutOfRange, "the timeline in %s has %d MB; the limit is %d", b.name, size>>20, model.MaxBytes>>20)
	}
	var text bytes.Buffer
	err := b.extract(&text, b.timeline)
	return text.Bytes(), err
}

// find returns the entry at a file's path, or else the only one of its name. The path may be a URL's.
func (b *bundle) find(media *model.Media) *zip.File {
	if entry := cmp.Or(b.byPath[path.Clean(media.Path)], b.byPath[path.Clean(model.Unescape(media.Path))]); entry != nil {
		return entry
	}
	for _, name := range []string{media.Name(), model.Unescape(media.Name())} {
		if named := b.byName[naming.Key(name)]; len(named) == 1 {
			return named[0]
		}
	}
	return nil
}
