package interchange

import (
	"image"
	"math"

	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// Reconsider settles what a file left open by the media that has been found for it.
// It reports whether that gave a new sequence, whose media must be found in turn.
func (d *Document) Reconsider() (replaced bool) {
	for _, sequence := range d.All() {
		for _, track := range sequence.Tracks {
			for i := range track.Items {
				setUpright(&track.Items[i], sequence.Format.Size(), &d.LeftOut)
			}
		}
	}
	reread, rate := d.reread, footageRate(d.Sequence)
	if d.reread = nil; reread == nil || rate.Num == 0 {
		return false
	}
	again, err := reread(rate)
	if err != nil || again.Format.Rate == d.Format.Rate {
		return false
	}
	d.Sequence, d.LeftOut, d.Warnings = again.Sequence, again.LeftOut, again.Warnings
	return true
}

// video is what the item's file turned out to hold, if that is a video.
func (i Item) video() *library.Media {
	if i.Media == nil || i.Media.Found == nil || i.Media.Found.Kind != library.Video {
		return nil
	}
	return i.Media.Found
}

func footageRate(s *Sequence) mediatime.Rate {
	for item := range s.Items {
		if video := item.video(); video != nil {
			return video.TimecodeRate()
		}
	}
	return mediatime.Rate{}
}

// setUpright takes back a rotation that only did for Premiere what the file's flag does here. Its XML does not state the flag.
func setUpright(item *Item, frame image.Point, lost *Omissions) {
	if item.rotated == nil || item.video() == nil {
		return
	}
	p, picture := *item.rotated, item.video().Picture
	turn, _ := picture.Orientation.Turn()
	if p.degrees = math.Remainder(p.degrees-float64(turn), 360); turn == 0 || math.Abs(p.degrees) >= 45 {
		return
	}
	p.scale = unrounded(p.scale * fitScale(item.size(frame), frame) / fitScale(image.Pt(picture.Displayed()), frame))
	p.kept = turnedPart(p.kept, turn)
	item.Modifiers = lost.modifiers(p, item.Name)
}
