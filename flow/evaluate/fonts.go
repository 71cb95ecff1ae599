package evaluate

import (
	"os"
	"strings"

	"caskfilm/flow/property"
	"caskfilm/library"
	"caskfilm/media/typeset"
)

// Typeface finds a font. One in the library, named by its id or its family, comes before the built-in ones and the system's.
func (s *Scene) Typeface(font property.Font, weight property.Weight, italic bool) typeset.Typeface {
	face := typeset.Typeface{Family: string(font), Weight: typeset.Weight(weight), Italic: italic}
	inLibrary := s.libraryFonts()
	if len(inLibrary) == 0 {
		return face
	}
	files := inLibrary[strings.ToLower(face.Family)]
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
