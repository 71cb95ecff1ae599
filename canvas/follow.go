package canvas

import (
	"cmp"
	"fmt"
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Change is what a card played before an edit, and what it plays now.
type Change struct {
	Card     Card
	Was, Now Clips
}

// Idle reports whether the change is nothing to the card's clips. Their lengths are the cut's business.
func (c Change) Idle() bool {
	return sameStart(c.Was.Picture, c.Now.Picture) && sameStart(c.Was.Sound, c.Now.Sound)
}

func sameStart(a, b timeline.Clip) bool {
	a.Length = b.Length
	return a.SameContent(b)
}

// Uses lists the timelines whose clips are not as a change would have them, and a clip on a locked track for each that has one.
func (c Cutter) Uses(change Change) (films []id.Timeline, locked []timeline.Placed) {
	behind, barred := map[id.Timeline]bool{}, map[id.Timeline]timeline.Placed{}
	for _, clip := range c.Cut.ClipsOfCard(change.Card.ID, timeline.Roles...) {
		track, want := c.Cut.TrackOf(clip.Clip), change.Now.Picture
		if clip.CardRef.Role == timeline.CardSound {
			want = change.Now.Sound
		}
		if behind[track.Timeline] = behind[track.Timeline] || !change.Idle() || want.Asset != "" && want.Asset != clip.Asset; track.Locked {
			barred[track.Timeline] = clip
		}
	}
	for film := range c.Cut.All.Keys() {
		if clip, isLocked := barred[film]; behind[film] && isLocked {
			locked = append(locked, clip)
		} else if behind[film] {
			films = append(films, film)
		}
	}
	return films, locked
}

// Follow brings the clips that were made from a card, in one timeline, into line with a change to it.
// They keep their times, except that a picture lengthens, by a ripple, under a sound that would outlast it.
func (c Cutter) Follow(change Change, film id.Timeline) (warnings []string, err error) {
	u := &use{Cutter: c, Change: change, film: film}
	c.Cut.RemoveHolds(u.clips(timeline.CardPicture, timeline.CardHold))
	if change.Now.Sound.Asset != "" {
		err = u.followSound()
	}
	u.followPicture()
	return u.warnings, err
}

// use is a card in one timeline.
type use struct {
	Cutter
	Change
	film     id.Timeline
	warnings []string
}

func (u *use) clips(roles ...timeline.Role) []timeline.Placed {
	return slices.DeleteFunc(u.Cut.ClipsOfCard(u.Card.ID, roles...), func(clip timeline.Placed) bool { return u.Cut.TrackOf(clip.Clip).Timeline != u.film })
}

// detached reports whether a clip of the picture is only the sound of its file.
func (u *use) detached(clip timeline.Placed) bool {
	return u.Cut.TrackOf(clip.Clip).Kind != timeline.Video
}

// runs groups clips, in order of time, by each time that the card is played. The pieces of one playing share no source.
func runs(clips []timeline.Placed) (runs [][]timeline.Placed) {
	slices.SortStableFunc(clips, func(a, b timeline.Placed) int { return cmp.Compare(a.Start, b.Start) })
	for _, clip := range clips {
		if runs == nil || slices.ContainsFunc(runs[len(runs)-1], func(earlier timeline.Placed) bool { return earlier.SourceRange().Overlaps(clip.SourceRange()) }) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], clip)
	}
	return runs
}

func (u *use) pictures() [][]timeline.Placed {
	return runs(slices.DeleteFunc(u.clips(timeline.CardPicture), u.detached))
}

func (u *use) slip(clip timeline.Placed, by mediatime.Ticks) {
	u.Cut.Change(clip.ID, func(c *timeline.Clip) {
		if by = max(by, -c.In); c.Link != "" {
			c.Sync += by
		}
		c.In += by
	})
}

func (u *use) followPicture() {
	now, was := u.Now.Picture, u.Was.Picture
	extent, held := u.extentOf(now), mediatime.Ticks(0)
	// The sound goes first, while the picture that it is linked to is still in one piece.
	for _, detached := range []bool{true, false} {
		for _, clip := range u.clips(timeline.CardPicture) {
			if u.detached(clip) != detached {
				continue
			}
			with := now
			switch {
			case now.Nested != "" && clip.Nested != now.Nested: // it was empty when it was cut, and may by now hold this very clip
				with = clip.Clip
			case now.Title != nil && clip.Title != nil: // a slate keeps what was done to it, but for words that have changed on its card
				if with.Title = new(*clip.Title); was.Title != nil && !sameStart(timeline.Clip{Title: was.Title}, timeline.Clip{Title: now.Title}) {
					with.Title.Text, with.Title.Subtitle = now.Title.Text, now.Title.Subtitle
				}
			}
			if u.slip(clip, now.In-was.In); detached {
				u.followDetached(clip, with, extent)
			} else {
				held += u.Cut.SwapMedia(clip.ID, with, u.extentOf(with))
			}
		}
	}
	for _, clip := range u.clips(timeline.CardFreeze) {
		if now.Asset != "" {
			u.Cut.SwapFreeze(clip.ID, now.Asset, now.In-was.In, extent)
		}
	}
	u.warnings = append(u.warnings, warnOfHold(u.Card, now, held)...)
}

// followDetached lets sound that had run out go on with its picture. If the new picture has none, that gets its own back for a later one.
func (u *use) followDetached(clip timeline.Placed, with timeline.Clip, extent timeline.Extent) {
	linked, length := u.Cut.Linked(clip)[1:], clip.Length
	linked = slices.DeleteFunc(linked, func(other timeline.Placed) bool { return other.CardRef != clip.CardRef })
	if len(linked) > 0 && !clip.Reverse && length >= u.extentOf(clip.Clip).MaxClipLength(clip.Clip, u.Cut.FrameOf(clip.Clip)) {
		length = max(min(linked[0].End(), u.Cut.Room(clip).End)-clip.Start, length)
	}
	if u.Cut.SwapSound(clip.ID, with.Asset, length, extent) {
		return
	}
	u.warnings = append(u.warnings, fmt.Sprintf("%s has no sound for %s, which was detached from the earlier take, so that clip was removed.", with.SourceName(), clip.ID))
	for _, picture := range linked {
		u.Cut.Change(picture.ID, func(c *timeline.Clip) { c.Muted = false })
	}
}

// followSound puts the whole of a new sound where the old one began, since cuts made in that mean nothing in this.
// A card's first sound goes under its picture; sound that someone has deleted is not brought back.
func (u *use) followSound() error {
	now, was, heard := u.Now.Sound, u.Was.Sound, runs(u.clips(timeline.CardSound))
	if heard == nil && was.Asset == "" {
		for i := range u.pictures() {
			if err := u.fitSound(now, u.pictures()[i][0].Start); err != nil {
				return err
			}
		}
	}
	for _, run := range heard {
		first, _ := u.Cut.Clip(run[0].ID)
		if first.Asset == now.Asset {
			for _, clip := range run {
				u.slip(clip, now.In-was.In)
				u.Cut.SwapSound(clip.ID, now.Asset, clip.Length, u.extentOf(now))
			}
			continue
		}
		u.Cut.Delete(run)
		first.Asset, first.In, first.Length, first.Retime, first.Transition = now.Asset, now.In, now.Length, timeline.Retime{}, nil
		if err := u.fitSound(first.Clip, first.Start); err != nil {
			return err
		}
	}
	return nil
}

// fitSound lays a sound, after lengthening the picture that it plays under if it would outlast that.
func (u *use) fitSound(sound timeline.Clip, start mediatime.Ticks) error {
	for _, run := range u.pictures() {
		last := slices.MaxFunc(run, func(a, b timeline.Placed) int { return cmp.Compare(a.End(), b.End()) })
		if start+sound.Length <= run[0].Start || start >= last.End() {
			continue
		}
		if frame := u.Cut.FrameOf(last.Clip); (start + sound.Length).Round(frame) > last.End() {
			by := timeline.TrimDelta{End: (start + sound.Length + breath).Round(frame) - last.End()}
			u.Cut.RippleTrim(timeline.ClipTrim{Clips: []timeline.Placed{last}, By: by})
		}
		return u.laySound(sound, run[0].ID, start)
	}
	_, err := u.placeSound(sound, u.film, start)
	return err
}
