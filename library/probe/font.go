package probe

import (
	"bytes"
	"slices"

	"golang.org/x/image/font/sfnt"

	"caskfilm/internal/fault"
	"caskfilm/internal/textfile"
	"caskfilm/library"
	"caskfilm/media/woff"
)

func isFont(head []byte) bool {
	return woff.Is(head) || slices.ContainsFunc([]string{"\x00\x01\x00\x00\x00", "OTTO", "true\x00", "ttcf"}, func(signature string) bool {
		return bytes.HasPrefix(head, []byte(signature))
	})
}

func describeFont(path string) (library.Media, error) {
	const maxBytes = 512 << 20
	file, err := textfile.Bytes(path, maxBytes)
	if err != nil {
		return library.Media{}, err
	}
	unreadable := func(cause error) error {
		return fault.New(fault.BadMedia, "it is a font that cannot be read: %v", cause)
	}
	if file, err = woff.Unpack(file); err != nil {
		return library.Media{}, unreadable(err)
	}
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return library.Media{}, unreadable(err)
	}
	media := library.Media{Kind: library.Font}
	for i := range collection.NumFonts() {
		font, err := collection.Font(i)
		if err != nil {
			return library.Media{}, unreadable(err)
		}
		if family, err := font.Name(nil, sfnt.NameIDFamily); err == nil && !slices.Contains(media.Families, family) {
			media.Families = append(media.Families, family)
		}
	}
	return media, nil
}
