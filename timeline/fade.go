package timeline

import (
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
)

// Fade is a clip's way in or out.
type Fade struct {
	Length mediatime.Ticks `json:"length" min:"0" max:"86400" check:"input"`
	// Past is how much of it lies beyond the clip's edge, in the other half of a split.
	Past   mediatime.Ticks `json:"past,omitempty" min:"0" max:"86400" check:"input"`
	Motion effect.Motion   `json:"motion,omitempty"`
}

// Fades are those at both ends, of the picture or of the sound.
type Fades struct {
	In  Fade `json:"in,omitzero"`
	Out Fade `json:"out,omitzero"`
}

// Spans returns when the two fades of a clip take place. One that it does not have is empty.
func (f Fades) Spans(clip mediatime.Range) (in, out mediatime.Range) {
	return mediatime.Span(clip.Start-f.In.Past, f.In.Length), mediatime.Span(clip.End+f.Out.Past-f.Out.Length, f.Out.Length)
}

// Inside is how much of the fade lies on the clip's side of its edge.
func (f Fade) Inside() mediatime.Ticks { return f.Length - f.Past }

func (f Fade) trimmed(by mediatime.Ticks) Fade {
	f.Past = max(f.Past+by, 0)
	if f.Inside() <= 0 {
		return Fade{}
	}
	return f
}

func (f Fades) trimmed(head, tail mediatime.Ticks) Fades {
	return Fades{f.In.trimmed(head), f.Out.trimmed(tail)}
}

// keptOnEdges puts back, whole, the fades that began at an edge of the clip.
func (f Fades) keptOnEdges(before Fades) Fades {
	if before.In.Past == 0 {
		f.In = before.In
	}
	if before.Out.Past == 0 {
		f.Out = before.Out
	}
	return f
}

// FittedTo shortens the fades in proportion until both fit in a clip.
func (f Fades) FittedTo(length mediatime.Ticks) Fades {
	total := f.In.Inside() + f.Out.Inside()
	if total <= length || length <= 0 {
		return f
	}
	shrunk := func(f Fade) Fade {
		return Fade{Length: f.Length.Scaled(length, total), Past: f.Past.Scaled(length, total), Motion: f.Motion}.trimmed(0)
	}
	return Fades{shrunk(f.In), shrunk(f.Out)}
}

// fitFades shortens a clip's fades to suit its length. Those of a loop belong to all its passes.
func (c *Clip) fitFades() {
	if !c.Loop {
		c.PictureFade, c.SoundFade = c.PictureFade.FittedTo(c.Length), c.SoundFade.FittedTo(c.Length)
	}
}

// fadesAt reports whether a time is an edge of the clip that has a fade.
func (p Placed) fadesAt(edge mediatime.Ticks) bool {
	fadesIn := p.PictureFade.In.Length+p.SoundFade.In.Length > 0
	fadesOut := p.PictureFade.Out.Length+p.SoundFade.Out.Length > 0
	return edge == p.Start && fadesIn || edge == p.End() && fadesOut
}
