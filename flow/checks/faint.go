package checks

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/flow/checks/remedies"
	"caskfilm/media/draw"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
)

// contrast is the latest measure of a text against what is behind it. It is forgotten when the text stops being steady.
type contrast struct {
	measured bool
	at       mediatime.Ticks
	// ratio is WCAG's, which all but a few of its letters reach. It is 0 where what is behind them is not known.
	ratio       float64
	ink, behind draw.Colour
	// confirmed is set if the measure before was faint too, so that it is not just a background on its way to another.
	confirmed bool
}

func (c contrast) faint() bool { return c.ratio > 0 && c.ratio < graphic.MinContrast }

// checkContrast judges the steady texts by their latest measures.
func (s *shot) checkContrast(ctx context.Context) {
	s.steadyTexts = slices.DeleteFunc(s.steadyTexts, func(seen *sighting) bool { return seen.echo })
	s.probe(ctx)
	for _, seen := range s.steadyTexts {
		measure := seen.contrast
		seen.contrastWasGood = seen.contrastWasGood || measure.ratio >= graphic.MinContrast
		// An interface behind a dialogue is dimmed on purpose, and so is a text that has had its turn.
		if !measure.faint() || seen.scenery && seen.veil != nil {
			continue
		}
		key := conditionKey{subject: seen.subject, kind: "text_low_contrast"}
		if seen.veil != nil || hasKeys(seen.node.Model, "fill") {
			key.excuse = ifSeenClearly
		}
		if measure.confirmed || s.still || seen.span.Length() < 2*noticeable {
			s.observe(key, 1/measure.ratio, func() Finding { return faintness(seen) })
		}
	}
}

func faintness(seen *sighting) Finding {
	const lost = 1.5
	n, measure := seen.node, seen.contrast
	f := Finding{Severity: Warning}
	if measure.ratio < lost {
		f.Severity = Error
	}
	f.Message = fmt.Sprintf("%s has a contrast of %.1f to 1 (%s on %s), and needs %d to 1 to be read.",
		label(n), measure.ratio, measure.ink, measure.behind, graphic.MinContrast)
	better := draw.White
	if draw.Black.Contrast(measure.behind) > better.Contrast(measure.behind) {
		better = draw.Black
	}
	properties := remedies.Arguments{"fill": better.String()}
	if n.Resting().Opacity < 1 {
		properties["opacity"] = 1
	}
	switch {
	case seen.veil != nil:
		f.Message += fmt.Sprintf(" %s lies over it.", label(seen.veil))
		f.Other, f.Remedy = seen.veil.Model.ID, remedies.BringInFront(n, seen.veil)
	case n.Parent.Opacity < mostlyOpaque:
		f.Remedy = remedies.Advise("node_set", "a greater opacity on what holds it, which has %.2f", n.Parent.Opacity)
	case n.Code != nil:
		f.Remedy = remedies.Advise("node_set", "with another theme, or a fill that suits this one")
	case n.Text == nil:
		f.Remedy = remedies.Set(n.Model, remedies.Arguments{"text_colour": better.String()})
	case len(n.Properties.Runs) > 0:
		f.Remedy = remedies.Advise("node_set", "with a fill of %s, in its runs too", better)
	default:
		f.Remedy = remedies.Set(n.Model, properties).Or("node_add_container as a plate behind it")
	}
	return f
}
