package checks

import (
	"slices"

	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/evaluate"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vector"
)

// Speeds are in pixels a second at 1080p.
const (
	// driftSpeed is that of a slow zoom or a float, in which a thing still rests.
	driftSpeed = 60
	// racingSpeed is the most at which an eye follows words.
	racingSpeed = 900
)

// sighting is how a node looks at one sample.
type sighting struct {
	*subject
	node *evaluate.Node
	// bounds is on the screen. A text's holds the bodies of its letters.
	bounds vector.Rect
	blur   float64
	// settled is still in its parent, and resting still in the composition. racing is on the screen, so the camera counts.
	settled, resting, racing bool
	// solid is as opaque as it gets.
	solid bool

	// The rest is for a text. toScreen maps its block, and em is its size on the screen.
	toScreen vector.Affine
	em       float64
	// arrived is the share of its letters that their animators have put in place.
	arrived float64
	// steady text is all there, sharp and solid, and can be followed. An ornament is not meant to be read.
	steady, ornament bool
	// echo is set if a copy of it is in front, whose shadow or outline it is.
	echo bool
	exposure
}

// exposure is how much of a text's letters can be seen, in shares of them.
type exposure struct {
	shown, cut, covered float64
	// cutter has the clip, wipe or mask that cuts it, cover hides some of it, and veil lies over it and does not.
	cutter, cover, veil *evaluate.Node
	veilOpacity         float64
	// crossed is set if something opaque may lie across it, as a line through a price does.
	crossed bool
}

// sight measures the speed of a box of a node since the last sample.
func (s *shot) sight(who *subject, n *evaluate.Node, around surround, box vector.Rect) *sighting {
	seen := &sighting{
		subject: who, node: n, bounds: n.ToScreen.Bounds(box), blur: around.blur,
		settled: true, resting: true, solid: n.Opacity >= 0.9*who.fullOpacity,
	}
	last := who.last
	who.last = pose{sample: s.sample, toParent: n.ToParent, toComposition: n.ToComposition, toScreen: n.ToScreen}
	switch {
	case s.still:
	case last.sample.Empty() || last.sample.End != s.Start: // it has just come, so its speed is not known
		seen.settled, seen.resting = false, false
	default:
		lapse := last.sample.Length().Over(mediatime.Second) * s.unit
		seen.settled = shapes.Travel(box, last.toParent, n.ToParent) <= driftSpeed*lapse
		seen.resting = shapes.Travel(box, last.toComposition, n.ToComposition) <= driftSpeed*lapse
		seen.racing = shapes.Travel(box, last.toScreen, n.ToScreen) > racingSpeed*lapse
	}
	return seen
}

func (s *shot) sightText(who *subject, n *evaluate.Node, around surround) *sighting {
	body := who.letters.body
	seen := s.sight(who, n, around, raster.RectAt(body.Min.Add(n.Text.Origin), body.Size()))
	seen.toScreen = raster.Translation(n.Text.Origin).Then(n.ToScreen)
	seen.em = who.letters.em * n.ToScreen.AxisScales().Y
	seen.arrived = arrivedShare(n.Text, who.letters)
	seen.exposure = s.expose(seen, around)
	seen.steady = seen.solid && seen.arrived == 1 && seen.sharp() && !seen.racing

	const watermarkSize, watermarkOpacity = 200, 0.3
	p := n.Properties
	ink := max(opacityOf(p.Fill), opacityOf(p.Stroke)) * who.fullOpacity
	seen.ornament = seen.em >= watermarkSize*s.unit && ink <= watermarkOpacity || n.Resting().Blur > who.letters.em/8
	return seen
}

func (seen *sighting) sharp() bool { return seen.blur <= seen.em/12 }

// arrivedShare counts the letters that are mostly opaque, sharp, and near where they rest.
func arrivedShare(text *evaluate.Text, l *lettering) float64 {
	if text.Motion == nil {
		return 1
	}
	arrived := 0
	for _, letter := range l.letters {
		piece, middle := text.Motion.Of(letter.part), letter.body.Centre()
		near := piece.Transform.Apply(middle).Sub(middle).Length() <= l.em/2
		if near && piece.Opacity >= mostlyOpaque && piece.Blur <= l.em/12 && (!piece.Clipped || shapes.Contains(piece.Clip, middle)) {
			arrived++
		}
	}
	return float64(arrived) / float64(len(l.letters))
}

// anyInSight reports whether its animators show a part of any letter.
func anyInSight(text *evaluate.Text, l *lettering) bool {
	return text.Motion == nil || slices.ContainsFunc(l.letters, func(letter letter) bool {
		piece := text.Motion.Of(letter.part)
		return piece.Opacity >= faintest && !piece.Clip.Intersect(letter.body).Empty()
	})
}

// expose tries each letter at three heights. It is lost if two of them are, so a line through a price does not cover it.
func (s *shot) expose(seen *sighting, around surround) (e exposure) {
	over := s.above.over(seen.bounds)
	inTheOpen := !around.shaped && shapes.Overhang(seen.bounds, around.window) <= 0
	for _, l := range over {
		inTheOpen = inTheOpen && l.text != nil
		e.crossed = e.crossed || l.opacity >= opaque
	}
	if inTheOpen {
		return exposure{shown: 1}
	}
	var shown, cut, covered float64
	for _, letter := range seen.letters.letters {
		var outside, cuts, covers int
		var cutter, cover *evaluate.Node
		for _, height := range [...]float64{0.15, 0.5, 0.85} {
			point := seen.toScreen.Apply(letter.body.At(vector.Pt(0.5, height)))
			if !shapes.Contains(s.frame, point) {
				outside++
			} else if by := shapes.CutterOf(seen.node, point); by != nil {
				cutter, cuts = by, cuts+1
			} else if top := strongestAt(over, point); top != nil && top.opacity >= opaque {
				cover, covers = top.node, covers+1
			} else if top != nil && top.opacity > e.veilOpacity {
				e.veil, e.veilOpacity = top.node, top.opacity
			}
		}
		switch {
		case outside+cuts+covers < 2:
			shown++
		case covers > 0:
			e.cover, covered = cover, covered+1
		case cuts > 0:
			e.cutter, cut = cutter, cut+1
		}
	}
	count := float64(len(seen.letters.letters))
	e.shown, e.cut, e.covered = shown/count, cut/count, covered/count
	return e
}

// viewMoved reports whether the camera, or something that stands in for it, has a part in where a node is.
func (s *shot) viewMoved(seen *sighting) bool {
	return s.cameraMoved && !seen.node.Fixed || seen.carried
}
