package checks

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/property"
	"caskfilm/media/display"
	"caskfilm/media/vector"
)

// faintest is the least opacity that leaves a mark.
const faintest = 0.02

// shot is one sample while it is looked at, from the front to the back.
type shot struct {
	*checker
	sample
	// cameraMoved is set unless the camera shows the composition as it was laid out.
	cameraMoved bool
	// above has what has been passed, and so lies over the node in hand.
	above *layers
	// crowd is how many nodes have been passed.
	crowd int
	// hasContent is set once anything but a background has been seen.
	hasContent bool
	// steadyTexts and pictures are for the measuring of contrast.
	steadyTexts []*sighting
	pictures    []*evaluate.Node
}

// surround is what a node's ancestors do to it.
type surround struct {
	// window is the part of the screen that their clips leave.
	window vector.Rect
	// shaped is set if a mask or a wipe may take more away.
	shaped bool
	// blur is in the screen's pixels.
	blur float64
}

// survey goes through the film.
func (c *checker) survey(ctx context.Context) error {
	above := newLayers(c.frame)
	for _, sample := range c.samples() {
		if err := ctx.Err(); err != nil {
			return err
		}
		above.clear()
		instant := c.scene.At(sample.Start)
		moved := shapes.Travel(c.frame, vector.Identity, instant.Camera.ToScreen) > c.unit
		s := &shot{checker: c, sample: sample, above: above, cameraMoved: moved}
		s.visit(instant.Root, surround{window: c.frame})
		s.checkContrast(ctx)
		s.noteEmptiness()
	}
	if c.slack > sampleStep {
		c.unchecked = append(c.unchecked, fmt.Sprintf("So many nodes show for so long that the film was sampled up to %s apart; "+
			"what lasts less than that may have been missed.", seconds(c.slack+sampleStep)))
	}
	return nil
}

func (s *shot) visit(n *evaluate.Node, around surround) {
	if n.Opacity < faintest || !display.Drawable(n.ToScreen) {
		return
	}
	s.crowd++
	around.shaped = around.shaped || n.Mask != nil || n.Effect.Clip != nil
	around.blur += n.Properties.Blur * n.ToScreen.Scale()
	inside := around
	if n.Properties.Clip {
		inside.window = inside.window.Intersect(n.ToScreen.Bounds(n.Inside()))
	}
	for _, child := range slices.Backward(n.Children) {
		s.visit(child, inside)
	}
	if n.Parent != nil && shapes.Paints(n) {
		s.see(n, around)
	}
}

// see judges a node that paints something of its own.
func (s *shot) see(n *evaluate.Node, around surround) {
	who := s.byID[n.Model.ID]
	if n.Text != nil {
		s.seeText(who, n, around)
		return
	}
	bounds := shapes.ReachOf(n).Intersect(around.window)
	if !who.seen || around.shaped {
		if hidden := s.whatHides(n, bounds, around); hidden.cause != "" {
			who.hidden = hidden
			return
		}
		who.markSeen()
	}
	if bounds.Empty() {
		return
	}
	s.hasContent = s.hasContent || !s.isBackground(n)
	if n.Model.Kind == property.ImageKind || n.Model.Kind == property.IconKind {
		s.seePicture(s.sight(who, n, around, n.Box))
	}
	if n.Model.Kind == property.ChartKind || n.Code != nil {
		s.seeFigure(who, n, around)
	}
	if opacity := s.hidingPower(n, around); opacity > 0 {
		s.above.add(layer{node: n, bounds: s.solidBounds(n).Intersect(around.window), opacity: opacity})
	}
}

func (s *shot) seePicture(seen *sighting) {
	s.checkSafeArea(seen)
	if seen.node.Model.Kind == property.ImageKind {
		s.pictures = append(s.pictures, seen.node)
		s.checkEnlargement(seen)
		s.checkRunningOut(seen)
	}
}

func (s *shot) seeText(who *subject, n *evaluate.Node, around surround) {
	if who.letters == nil || who.letters.block != n.Text.Block {
		who.letters = newLettering(n.Text.Block)
		s.checkCharacters(who, n)
	}
	if len(who.letters.lines) == 0 {
		who.markSeen() // there is nothing to see
		return
	}
	seen := s.sightText(who, n, around)
	if seen.shown == 0 {
		who.hidden = s.whatHidesText(seen)
	}
	s.hasContent = s.hasContent || seen.shown > 0 && anyInSight(n.Text, who.letters)
	if seen.shown > 0 && seen.arrived > 0 {
		who.markSeen()
		s.noteReading(seen)
	}
	if seen.shown == 0 || !seen.steady || seen.ornament {
		who.contrast = contrast{}
		return
	}
	who.seenWhole = who.seenWhole || seen.shown == 1
	s.noteSize(seen)
	s.checkTruncation(seen)
	// What has left its card is on the wrong colour too, and that is the same problem.
	if !s.checkCards(seen) {
		s.steadyTexts = append(s.steadyTexts, seen)
		if !s.checkFrame(seen) {
			s.checkBox(seen)
			s.checkSafeArea(seen)
		}
	}
	s.checkCover(seen)
	s.checkCollisions(seen)
	if seen.veilOpacity < dimming {
		s.above.add(layer{node: n, bounds: seen.bounds.Intersect(around.window), text: seen})
	}
}
