// Package lottie turns a Lottie animation into ordinary nodes.
//
// Each of the file's properties becomes a signal, a function of the file's frame that knows where its keyframes are. Layers and shapes
// become drafts of nodes, whose properties are signals derived from those. Drafts are merged where that changes nothing, and last
// each signal is fitted with keys: the file's own where they give its values, and more only where they do not.
//
// The packages under this one (signal, keyframes, geometry, paints and fit) have the mathematics, and know nothing of layers.
package lottie

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caskfilm/flow/imported"
	"caskfilm/flow/lottie/signal"
	"caskfilm/flow/property"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/lottie"
	"caskfilm/media/mediatime"
	"caskfilm/media/typeset"
	"caskfilm/media/vector"
)

// Limits on what a file may expand to.
const (
	// MaxParts counts layers, shapes and letters, as often as precompositions and repeaters use them.
	MaxParts = 200_000
	// MaxNesting is for precompositions, mattes and parents, each alone.
	MaxNesting = 32
	MaxCopies  = 1000
	// MaxPoints is for a star.
	MaxPoints = 1000
	// maxWork counts the numbers that are worked out, and maxOutput the bytes of all keys and values.
	maxWork   = 400_000_000
	maxOutput = 128 << 20
)

// converter holds what is common to a whole file. After an error its methods return at once, with results that mean nothing.
type converter struct {
	file   *lottie.File
	fonts  *typeset.Fonts
	tree   *imported.Tree
	assets map[lottie.Label]*lottie.Asset
	glyphs map[glyphKey]*lottie.Glyph
	// pixel is the least distance that matters: a fifth of a pixel when the file fills a 1080p frame.
	pixel float64
	// frame is the length of one of the file's frames.
	frame float64
	// omissions has the layers that lack each feature, and features has those in the order in which they were met.
	omissions map[string][]string
	features  []string

	parts, work, output, masks, blends int
	err                                error
}

// Convert returns a file's nodes. They begin at time 0, and stay as they are when it ends.
func Convert(file *lottie.File, fonts *typeset.Fonts) (*imported.Tree, error) {
	size := vector.Pt(file.Width, file.Height)
	c := &converter{
		file:      file,
		fonts:     fonts,
		tree:      &imported.Tree{Size: size, Media: map[id.Asset]imported.Media{}},
		assets:    map[lottie.Label]*lottie.Asset{},
		glyphs:    indexGlyphs(file.Glyphs),
		pixel:     min(size.MinSide(), 1080) / 1080 / 5,
		frame:     float64(mediatime.Second) / file.Rate(),
		omissions: map[string][]string{},
	}
	for i, asset := range file.Assets {
		c.assets[asset.ID] = &file.Assets[i]
	}
	whole := c.whole()
	top := scope{converter: c, clock: clock{speed: 1}, shown: whole}
	drafts := top.layers(file.Layers)
	if c.blends > 0 {
		drafts = []*draft{c.group("", drafts...)}
		drafts[0].frame, drafts[0].values["isolate"] = frameOf(file.Width, file.Height), property.Flag(true)
	}
	for _, draft := range drafts {
		c.tree.Nodes = append(c.tree.Nodes, c.emit(c.simplify(draft), vector.Point{}, whole))
	}
	if c.err != nil {
		return nil, c.err
	}
	c.tree.Duration = c.ticks(whole.To)
	for _, marker := range file.Markers {
		if marker.Time >= file.In && marker.Time <= file.Out {
			name := strings.TrimSpace(string(marker.Name))
			c.tree.Markers = append(c.tree.Markers, imported.Marker{Name: name, Time: c.ticks(marker.Time)})
		}
	}
	c.listOmissions()
	return c.tree, nil
}

func (c *converter) whole() signal.Span {
	return signal.Span{From: lottie.ExactFrame(c.file.In), To: lottie.ExactFrame(c.file.Out)}
}

func (c *converter) ticks(frame float64) mediatime.Ticks {
	return mediatime.Ticks(math.Round((frame - c.whole().From) * c.frame))
}

func (c *converter) refuse(format string, args ...any) {
	if c.err == nil {
		c.err = fault.New(fault.OutOfRange, format, args...)
	}
}

// count notes more parts, and reports whether to go on.
func (c *converter) count(parts int) bool {
	if c.parts += parts; c.parts > MaxParts {
		c.refuse("with its precompositions and repeaters expanded it has too many layers and shapes; the limit is %d", MaxParts)
	}
	return c.err == nil
}

// spend notes more work, and reports whether to go on.
func (c *converter) spend(numbers int) bool {
	if c.work += numbers; c.work > maxWork {
		c.refuse("it is too long and intricate to turn into keyframes; the limit is %d million values worked out", maxWork/1_000_000)
	}
	return c.err == nil
}

// scope is where in a file something is.
type scope struct {
	*converter
	clock clock
	// shown holds all the time in which it can be seen.
	shown signal.Span
	// layer is the name that omissions are listed under.
	layer string
	// filters are the effects that recolour it, the innermost first.
	filters []colourEffect
	// nesting counts the precompositions and mattes that it is in.
	nesting int
}

// omit notes a feature of the layer that its nodes lack.
func (s scope) omit(format string, args ...any) {
	const enough = 100
	feature := fmt.Sprintf(format, args...)
	layers, known := s.omissions[feature]
	if !known {
		s.features = append(s.features, feature)
	}
	if len(layers) < enough && !slices.Contains(layers, s.layer) {
		s.omissions[feature] = append(layers, s.layer)
	}
}

func (c *converter) listOmissions() {
	for _, feature := range c.features {
		c.tree.LeaveOut("%s, in %s", feature, fault.List(c.omissions[feature], 8, func(layer string) string {
			return fmt.Sprintf("%.60q", layer)
		}))
	}
	for _, unread := range c.file.Unread {
		c.tree.LeaveOut("%s", unread)
	}
}
