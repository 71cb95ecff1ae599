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
				SetUpright(&track.Items[i], sequence.Format.Size(), &d.LeftOut)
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

// FoundVideo is what the item's file turned out to hold, if that is a video.
func (i Item) FoundVideo() *library.Media {
	if i.Media == nil || i.Media.Found == nil || i.Media.Found.Kind != library.Video {
		return nil
	}
	return i.Media.Found
}

func footageRate(s *Sequence) mediatime.Rate {
	for item := range s.Items {
		if video := item.FoundVideo(); video != nil {
			return video.TimecodeRate()
		}
	}
	return mediatime.Rate{}
}

// SetUpright takes back a rotation that only did for Premiere what the file's flag does here. Its XML does not state the flag.
func SetUpright(item *Item, frame image.Point, lost *Omissions) {
	if item.Rotated == nil || item.FoundVideo() == nil {
		return
	}
	p, picture := *item.Rotated, item.FoundVideo().Picture
	turn, _ := picture.Orientation.Turn()
	if p.Rotation = math.Remainder(p.Rotation-float64(turn), 360); turn == 0 || math.Abs(p.Rotation) >= 45 {
		return
	}
	p.Scale = unrounded(p.Scale * FitScale(item.PictureSize(frame), frame) / FitScale(image.Pt(picture.Displayed()), frame))
	p.Crop = turnedPart(p.Crop, turn)
	item.Modifiers = lost.ModifiersFor(p, item.Name)
}
