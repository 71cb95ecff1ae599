package model

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// Media is what a timeline says of a file. Whatever it does not say is zero.
type Media struct {
	// Path has forward slashes. It may be relative, or only a clip's name.
	Path string
	library.Anchor
	// Timecode labels the first frame.
	Timecode      string
	Length        ticks
	Rate          mediatime.Rate
	Width, Height int
	// A video's picture is that size once it has been turned clockwise by so many degrees, and perhaps mirrored.
	Rotation   int
	Mirrored   bool
	HasPicture bool
	Still      bool
	Channels   int
	// Found is what the file itself holds, once an import has come upon it.
	Found *library.Media
}

// Name is the last part of the path.
func (m *Media) Name() string {
	return cmp.Or(strings.Trim(path.Base(m.Path), "/."), "unnamed")
}

var stillExtensions = strings.Fields(".png .jpg .jpeg .tif .tiff .bmp .webp .heic .heif .avif .psd .svg .tga")

func hasStillExtension(name string) bool {
	return slices.Contains(stillExtensions, strings.ToLower(path.Ext(name)))
}

// Resolve cannot relink a path that has & or ' as an XML entity, and net/url leaves & as it is.
var entityEscaper = strings.NewReplacer("&", "%26", "'", "%27")

// URL is the path as a file URL.
func (m *Media) URL() string {
	return entityEscaper.Replace((&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(m.Path), "/")}).String())
}

// Location is the bare path, unless that would not be read back as it is.
func (m *Media) Location() string {
	if OneLine(m.Path) != m.Path || PathOf(m.Path) != m.Path {
		return m.URL()
	}
	return m.Path
}

var (
	fileURL     = regexp.MustCompile(`(?is)^file:(?://([^/]*))?(.*)$`)
	beforeDrive = regexp.MustCompile(`^/+([A-Za-z]:/)`)
)

// IsFileURL reports whether an address has the file scheme.
func IsFileURL(address string) bool { return fileURL.MatchString(address) }

// PathOf reads a file URL or a plain path. It is laxer than net/url, since editors leave #, ? and spaces unescaped.
func PathOf(address string) string {
	address = strings.TrimSpace(address)
	parts := fileURL.FindStringSubmatch(address)
	if parts == nil {
		return strings.ReplaceAll(address, `\`, "/")
	}
	host, rest := parts[1], strings.ReplaceAll(parts[2], `\`, "/")
	if host != "" && !strings.EqualFold(host, "localhost") {
		rest = "//" + host + rest
	}
	return beforeDrive.ReplaceAllString(Unescape(rest), "$1")
}

// Unescape decodes percent escapes. Text whose escapes are not valid stays as it is.
func Unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return strings.ToValidUTF8(plain, "\uFFFD")
	}
	return text
}

// RateOr gives sound and stills the rate of the sequence that they are in.
func (m *Media) RateOr(fallback mediatime.Rate) mediatime.Rate { return cmp.Or(m.Rate, fallback) }

// DropFrame reports whether the timecode is drop-frame.
func (m *Media) DropFrame() bool { return strings.Contains(m.Timecode, ";") }

// Format is the picture's size and rate.
func (m *Media) Format() mediatime.Format {
	return mediatime.Format{Width: m.Width, Height: m.Height, Rate: m.Rate}
}
