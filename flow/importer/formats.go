package importer

import (
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/flow/imported"
	"caskfilm/internal/fault"
	"caskfilm/media/lottie"
)

// format is a kind of file that can become nodes.
type format struct {
	name       string
	extensions []string
	read       func(imported.Request) (*imported.Tree, error)
}

var formats = []format{
	{name: "Lottie", extensions: lottie.Extensions, read: readLottie},
	{name: "SVG", extensions: []string{".svg", ".svgz"}, read: readSVG},
	{name: "a Flow project", extensions: []string{".caskflow", ".db"}, read: readProject},
}

func formatOf(path string) (format, error) {
	for _, f := range formats {
		if slices.Contains(f.extensions, strings.ToLower(filepath.Ext(path))) {
			return f, nil
		}
	}
	known := fault.List(formats, len(formats), func(f format) string { return f.name + " (" + f.extensions[0] + ")" })
	return format{}, fault.New(fault.BadMedia, "%s cannot become nodes; node_import takes %s, and library_import takes images and video",
		path, known)
}
