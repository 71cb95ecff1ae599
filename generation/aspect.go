package generation

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
)

// Aspect is a picture's shape, like 16:9.
type Aspect string

// ratio is the width over the height, or 0 for what is not an aspect.
func (a Aspect) ratio() float64 {
	across, down, _ := strings.Cut(string(a), ":")
	width, _ := strconv.ParseFloat(across, 64)
	height, _ := strconv.ParseFloat(down, 64)
	if ratio := width / height; ratio > 0 && !math.IsInf(ratio, 0) {
		return ratio
	}
	return 0
}

// chooseAspect takes the one that was asked for, or else the nearest to a frame's.
func chooseAspect(aspects []Aspect, asked Aspect, frame float64) (Aspect, error) {
	switch {
	case asked != "" && aspects == nil:
		return "", fault.Invalid("takes no aspect")
	case asked != "" && !slices.Contains(aspects, asked):
		return "", fault.Invalid("takes an aspect of %s, not %.20q", joinList(aspects), asked)
	case asked != "" || aspects == nil:
		return asked, nil
	}
	distance := func(a Aspect) float64 { return math.Abs(math.Log(a.ratio() / frame)) }
	return slices.MinFunc(aspects, func(a, b Aspect) int { return cmp.Compare(distance(a), distance(b)) }), nil
}
