package checks

import (
	"fmt"
	"slices"
	"strings"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/media/mediatime"
)

const (
	// A viewer reads 300 words a minute, once the eye has found them. A long word counts for more than one.
	timeToFind, timePerWord = 100 * mediatime.Millisecond, 200 * mediatime.Millisecond
	lettersPerWord          = 7
	// mostlyOpaque is the share of its full opacity from which a text can be read.
	mostlyOpaque = 0.6
)

// reading is one wording of a text, and how long it could be read for.
type reading struct {
	label, wording string
	needs, legible mediatime.Ticks
	// shown is from when it was first seen to when it last was.
	shown mediatime.Range
	// meant is set once it has been in view as more than an ornament, or a sliver at the edge.
	meant bool
}

func newReading(n *evaluate.Node, wording string, at mediatime.Ticks) reading {
	words := len(n.Text.Words)
	counted := max(words, (len(n.Text.Letters)+lettersPerWord/2)/lettersPerWord)
	return reading{
		label: label(n), wording: wording,
		needs: timeToFind + mediatime.Ticks(counted)*timePerWord, shown: mediatime.Range{Start: at},
	}
}

func (s *shot) noteReading(seen *sighting) {
	n, wording := seen.node, ""
	if hasKeys(n.Model, "text") {
		wording = n.Properties.Words()
	}
	if len(seen.readings) == 0 || seen.readings[len(seen.readings)-1].wording != wording {
		seen.readings = append(seen.readings, newReading(n, wording, s.Start))
	}
	r := &seen.readings[len(seen.readings)-1]
	r.shown.End = s.End
	// A ticker is read though it is never all there.
	inView := seen.shown >= 0.75 || !seen.resting && seen.bounds.Size().Div(s.frame.Size()).MaxSide() > 1
	r.meant = r.meant || inView && !seen.ornament
	if inView && seen.arrived >= 0.9 && !seen.racing && seen.sharp() && n.Opacity >= mostlyOpaque*seen.fullOpacity {
		r.legible += s.Length()
	}
}

// checkReadingTimes reports the wording of each text that falls shortest.
func (c *checker) checkReadingTimes() {
	for _, s := range c.subjects {
		if s.scenery || s.obscured {
			continue
		}
		worst, lack := reading{}, c.slack+c.rate.Frame()
		for i, r := range s.readings {
			typedOn := i+1 < len(s.readings) && strings.HasPrefix(s.readings[i+1].wording, r.wording)
			if r.meant && !typedOn && r.needs-r.legible > lack {
				worst, lack = r, r.needs-r.legible
			}
		}
		if !worst.meant {
			continue
		}
		f := Finding{Kind: "text_too_brief", Severity: Warning, Node: s.first.Model.ID, Remedy: c.prolong(s, worst)}
		f.At = edit.Seconds(c.frameFrom((worst.shown.Start+worst.shown.End)/2 - c.rate.Frame()))
		f.Message = fmt.Sprintf("%s can be read for only %s, not counting when it is arriving, leaving or racing, and needs %s.",
			worst.label, seconds(worst.legible), seconds(worst.needs))
		c.report(f, worst.shown)
	}
}

// prolong is the remedy for whatever takes a text away: its own end, the film's, or something else.
func (c *checker) prolong(s *subject, r reading) remedies.Remedy {
	more := (r.needs - r.legible + 2*sampleStep).Ceil(sampleStep)
	end := r.shown.End + more
	leaves := slices.ContainsFunc(s.first.Animation().Operations(), func(o model.Operation) bool {
		preset := motion.PresetOf(o)
		return preset != nil && preset.Role == motion.Exit
	})
	switch {
	case leaves || s.first.Model.Tracks != nil || r.shown.End < s.span.End:
		return remedies.Advise("composition_shift_time", "by %s, at a time when it is at rest", seconds(more)).Or("node_set fewer words")
	case r.shown.End == c.film.End:
		return remedies.SetDuration(end).Or("animation_retime it earlier")
	case s.span.End == s.parent.span.End || end > c.film.End:
		return remedies.ShiftTime(r.shown.End-c.rate.Frame(), more).Or("node_set fewer words")
	}
	later := remedies.Arguments{"end": end.Round(mediatime.Millisecond).Over(mediatime.Second)}
	return remedies.Set(s.first.Model, later).Or("give it fewer words")
}
