package evaluate

import (
	"maps"
	"os"
	"slices"
	"strings"

	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/typeset"
)

// Typeface finds a font. One in the library, named by its id or its family, comes before the built-in ones and the system's.
func (s *Scene) Typeface(font property.Font, weight property.Weight, italic bool) typeset.Typeface {
	face := typeset.Typeface{Family: string(font), Weight: typeset.Weight(weight), Italic: italic}
	if len(s.libraryFonts) == 0 {
		return face
	}
	files := s.libraryFonts[strings.ToLower(face.Family)]
	if font.Asset() != "" {
		face.Family = ""
	}
	if len(files) > 1 {
		files = files[s.options.Fonts.BestMatch(files, face):]
	}
	if len(files) > 0 {
		face.File = files[0]
	}
	return face
}

func (s *Scene) findLibraryFonts() map[string][]string {
	files := map[string][]string{}
	for asset := range s.State.Assets.Values() {
		if asset.Media.Kind != library.Font {
			continue
		}
		file := s.fontFile(asset)
		files[string(asset.ID)] = []string{file}
		for _, family := range asset.Media.Families {
			family = strings.ToLower(family)
			files[family] = append(files[family], file)
		}
	}
	return files
}

func (s *Scene) fontFile(asset library.Asset) string {
	if s.options.FontFile != nil {
		return s.options.FontFile(asset)
	}
	for _, path := range asset.Candidates(s.options.Dir) {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return asset.Path
}

// fontVersion is a file that a name stands for, as it is now. One that is missing has no size and no date.
type fontVersion struct {
	name, path     string
	size, modified int64
}

// fontVersions changes when a font of the library is imported, replaced, lost or put back. Text must then be set again.
func (s *Scene) fontVersions() (versions []fontVersion) {
	for _, name := range slices.Sorted(maps.Keys(s.libraryFonts)) {
		for _, path := range s.libraryFonts[name] {
			version := fontVersion{name: name, path: path}
			if info, err := os.Stat(path); err == nil {
				version.size, version.modified = info.Size(), info.ModTime().UnixNano()
			}
			versions = append(versions, version)
		}
	}
	return versions
}

// VerifyFonts fails if a font of the library has changed since the scene was made, as its text may then have.
func (s *Scene) VerifyFonts() error {
	for i, now := range s.fontVersions() {
		if now != s.forms.fonts[i] {
			return fault.New(fault.RenderFailed, "%s changed while it was being read; try again", now.path)
		}
	}
	return nil
}
