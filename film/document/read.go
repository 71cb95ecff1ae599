package document

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"caskfilm/captions"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
	"caskfilm/internal/naming"
	"caskfilm/internal/textfile"
	"caskfilm/library"
)

// Read reads the document at an absolute path. It may have comments and trailing commas.
func Read(path string) (Document, error) {
	data, err := textfile.Bytes(path, maxFileBytes)
	if err != nil {
		return Document{}, err
	}
	d, err := parse(data)
	if err != nil {
		return d, fmt.Errorf("%s: %w", path, err)
	}
	d.Name = cmp.Or(strings.TrimSpace(d.Name), library.Stem(filepath.Base(path)))
	d.normalize(realPath(filepath.Dir(path)))
	return d, nil
}

func parse(data []byte) (d Document, err error) {
	text, err := textfile.Read(bytes.NewReader(data))
	if err != nil {
		return d, fault.Invalid("it is not UTF-8; save it again as that")
	}
	if err := checkSize(text); err != nil {
		return d, err
	}
	tree, err := hujson.Parse([]byte(text))
	if err != nil {
		return d, fault.Invalid("it is not JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	version := tree.Find("/caskfilm")
	if version == nil {
		return d, fault.Invalid(`it is not a caskfilm document, which begins {"caskfilm": %d`, Version)
	}
	if number(*version) != strconv.Itoa(Version) {
		return d, fault.New(fault.TooNew, "it has format %.20s, and this caskfilm reads format %d", []byte(literal(*version)), Version)
	}
	d.ids = id.Counters{}
	err = (&decoder{d.ids, map[string]bool{}}).decode(tree, reflect.ValueOf(&d).Elem(), limit.Range{})
	if wrong, ok := errors.AsType[*pathError](err); ok {
		err = fmt.Errorf("line %d: %w", strings.Count(text[:wrong.offset], "\n")+1, err)
	}
	return d, err
}

// textAndComments are where a bracket means nothing.
var textAndComments = regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|//.*|/\*(?s:.*?)(?:\*/|$)`)

// checkSize keeps the parser, which is recursive, from running out of stack or memory.
func checkSize(text string) error {
	const maxDepth, maxValues = 100, 4_000_000
	depth, values := 0, 0
	for _, mark := range textAndComments.ReplaceAllLiteralString(text, "") {
		switch mark {
		case '[', '{':
			depth++
			if depth > maxDepth {
				return fault.Invalid("its brackets are nested over %d deep", maxDepth)
			}
		case ']', '}':
			depth--
		}
		if mark == ',' || mark == '[' || mark == '{' {
			values++
			if values > maxValues {
				return fault.New(fault.OutOfRange, "it has over %d values, which is the limit", maxValues)
			}
		}
	}
	return nil
}

// normalize makes paths absolute, gives timelines their ids, and lists the files that clips name only by their paths.
func (d *Document) normalize(folder string) {
	absolute := func(path string) string {
		if user, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
			path = filepath.Join(user, path[1:])
		} else if path != "" && !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		return naming.OnDisk(path)
	}
	listed := map[string]id.Asset{}
	for i := range d.Assets {
		asset := &d.Assets[i]
		asset.ID = idOrNext(asset.ID, d.ids)
		asset.Path = absolute(asset.Path)
		asset.Origin = absolute(asset.Origin)
		listed[asset.Path] = asset.ID
	}
	for i := range d.Timelines {
		film := &d.Timelines[i]
		film.ID = idOrNext(film.ID, d.ids)
		if i == 0 {
			film.Name = cmp.Or(film.Name, "Main")
		}
		film.Name = cmp.Or(film.Name, string(film.ID))
	}
	for clip := range clipsOf(d.Timelines...) {
		if _, isID := idNumber(clip.Asset.Kind(), string(clip.Asset)); clip.Asset == "" || isID {
			continue
		}
		path := absolute(string(clip.Asset))
		if listed[path] == "" {
			listed[path] = id.Next[id.Asset](d.ids)
			d.Assets = append(d.Assets, Asset{Asset: library.Asset{ID: listed[path], Location: library.Location{Path: path}}})
		}
		clip.Asset = listed[path]
	}
}

func idOrNext[T id.ID](name T, ids id.Counters) T {
	if name == "" {
		return id.Next[T](ids)
	}
	return name
}

const (
	maxFileBytes  = 64 << 20
	maxListLength = captions.MaxWords
)
