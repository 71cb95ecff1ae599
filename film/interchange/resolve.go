package interchange

import (
	"caskfilm/film/interchange/edl"
	"caskfilm/film/interchange/model"
	"caskfilm/film/interchange/xmeml"
	"caskfilm/media/mediatime"
)

// ResolveWithMedia uses the media that has been found to decide what the file left open: its rotations and its frame rate.
// It reports whether that gave a new sequence, whose media must be found in turn.
func (d *Document) ResolveWithMedia() (replaced bool) {
	for _, sequence := range d.All() {
		for _, track := range sequence.Tracks {
			for i := range track.Items {
				xmeml.UndoFlagRotation(&track.Items[i], sequence.Format.Size(), &d.LeftOut)
			}
		}
	}
	reread, rate := d.reread, footageRate(d.Sequence)
	d.reread = nil
	if reread == nil {
		return false
	}
	if rate.Num == 0 {
		for _, other := range edl.FootageRates {
			if again, err := reread(other); err == nil && again.Format.Rate == other {
				d.FittingRates = append(d.FittingRates, other)
			}
		}
		return false
	}
	again, err := reread(rate)
	if err != nil || again.Format.Rate == d.Format.Rate {
		return false
	}
	d.Sequence, d.LeftOut, d.Warnings = again.Sequence, again.LeftOut, again.Warnings
	return true
}

func footageRate(s *model.Sequence) mediatime.Rate {
	for item := range s.Items {
		if video := item.FoundVideo(); video != nil {
			return video.TimecodeRate()
		}
	}
	return mediatime.Rate{}
}
