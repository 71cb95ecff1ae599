package library

import (
	"bytes"
	"os"
	"slices"

	"golang.org/x/image/font/sfnt"

	"caskfilm/internal/fault"
)

func isFont(head []byte) bool {
	return slices.ContainsFunc([]string{"\x00\x01\x00\x00\x00", "OTTO", "true\x00", "ttcf", "wOFF", "wOF2"}, func(signature string) bool {
		return bytes.HasPrefix(head, []byte(signature))
	})
}

func describeFont(path string) (Media, error) {
	file, err := os.Open(path)
	if err != nil {
		return Media{}, err
	}
	defer file.Close()
	unreadable := func(cause error) error {
		return fault.New(fault.BadMedia, "it is a font that cannot be read (%v); use a TrueType or OpenType file, not WOFF", cause)
	}
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return Media{}, unreadable(err)
	}
	media := Media{Kind: Font}
	for i := range collection.NumFonts() {
		font, err := collection.Font(i)
		if err != nil {
			return Media{}, unreadable(err)
		}
		if family, err := font.Name(nil, sfnt.NameIDFamily); err == nil && !slices.Contains(media.Families, family) {
			media.Families = append(media.Families, family)
		}
	}
	return media, nil
}
