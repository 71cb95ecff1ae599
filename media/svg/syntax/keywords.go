package syntax

import (
	"slices"
	"strings"

	"caskfilm/media/display"
)

// ParseBlendMode returns the empty mode for normal.
func ParseBlendMode(text string) (display.BlendMode, bool) {
	mode := display.BlendMode(strings.ReplaceAll(text, "-", "_"))
	if mode == display.Normal {
		return "", true
	}
	return mode, slices.Contains(display.BlendModes, mode)
}
