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

// IsNoOp reports whether the change is nothing to the card's clips. Their lengths are the cut's business.
func (c Change) IsNoOp() bool {
	return sameButForLength(c.Was.Picture, c.Now.Picture) && sameButForLength(c.Was.Sound, c.Now.Sound)
}

func sameButForLength(a, b timeline.Clip) bool {
	a.Length = b.Length
	return a.SameContent(b)
}

// AffectedTimelines lists the timelines whose clips are not as a change would have them, and a clip on a locked track for each that has one.
func (c Assembler) AffectedTimelines(change Change) (films []id.Timeline, locked []timeline.Placed) {
	behind, barred := map[id.Timeline]bool{}, map[id.Timeline]timeline.Placed{}
	for _, clip := range c.Timelines.ClipsOfCard(change.Card.ID, timeline.Roles...) {
		track, want := c.Timelines.TrackOf(clip.Clip), change.Now.Picture
		if clip.CardRef.Role == timeline.CardSound {
			want = change.Now.Sound
		}
		if behind[track.Timeline] = behind[track.Timeline] || !change.IsNoOp() || want.Asset != "" && want.Asset != clip.Asset; track.Locked {
			barred[track.Timeline] = clip
		}
	}
	for film := range c.Timelines.All.Keys() {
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
func (c Assembler) Follow(change Change, film id.Timeline) (warnings []string, err error) {
	u := &follower{Assembler: c, Change: change, timelineID: film}
	c.Timelines.RemoveHolds(u.clips(timeline.CardPicture, timeline.CardHold))
	if change.Now.Sound.Asset != "" {
		err = u.followSound()
	}
	u.followPicture()
	return u.warnings, err
}

// follower is a card in one timeline.
type follower struct {
	Assembler
	Change
	timelineID id.Timeline
	warnings   []string
}

func (u *follower) clips(roles ...timeline.Role) []timeline.Placed {
	return slices.DeleteFunc(u.Timelines.ClipsOfCard(u.Card.ID, roles...), func(clip timeline.Placed) bool { return u.Timelines.TrackOf(clip.Clip).Timeline != u.timelineID })
}

// detached reports whether a clip of the picture is only the sound of its file.
func (u *follower) detached(clip timeline.Placed) bool {
	return u.Timelines.TrackOf(clip.Clip).Kind != timeline.Video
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

func (u *follower) pictureRuns() [][]timeline.Placed {
	return runs(slices.DeleteFunc(u.clips(timeline.CardPicture), u.detached))
}

func (u *follower) slip(clip timeline.Placed, by mediatime.Ticks) {
	u.Timelines.Change(clip.ID, func(c *timeline.Clip) {
		if by = max(by, -c.In); c.Link != "" {
			c.Sync += by
		}
		c.In += by
	})
}

func (u *follower) followPicture() {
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
				if with.Title = new(*clip.Title); was.Title != nil && !sameButForLength(timeline.Clip{Title: was.Title}, timeline.Clip{Title: now.Title}) {
					with.Title.Text, with.Title.Subtitle = now.Title.Text, now.Title.Subtitle
				}
			}
			if u.slip(clip, now.In-was.In); detached {
				u.followDetached(clip, with, extent)
			} else {
				held += u.Timelines.SwapMedia(clip.ID, with, u.extentOf(with))
			}
		}
	}
	for _, clip := range u.clips(timeline.CardFreeze) {
		if now.Asset != "" {
			u.Timelines.SwapFreeze(clip.ID, now.Asset, now.In-was.In, extent)
		}
	}
	u.warnings = append(u.warnings, holdWarnings(u.Card, now, held)...)
}

// followDetached lets sound that had run out go on with its picture. If the new picture has none, that gets its own back for a later one.
func (u *follower) followDetached(clip timeline.Placed, with timeline.Clip, extent timeline.Extent) {
	linked, length := u.Timelines.Linked(clip)[1:], clip.Length
	linked = slices.DeleteFunc(linked, func(other timeline.Placed) bool { return other.CardRef != clip.CardRef })
	if len(linked) > 0 && !clip.Reverse && length >= u.extentOf(clip.Clip).MaxClipLength(clip.Clip, u.Timelines.FrameOf(clip.Clip)) {
		length = max(min(linked[0].End(), u.Timelines.Room(clip).End)-clip.Start, length)
	}
	if u.Timelines.SwapSound(clip.ID, with.Asset, length, extent) {
		return
	}
	u.warnings = append(u.warnings, fmt.Sprintf("%s has no sound for %s, which was detached from the earlier take, so that clip was removed.", with.SourceName(), clip.ID))
	for _, picture := range linked {
		u.Timelines.Change(picture.ID, func(c *timeline.Clip) { c.Muted = false })
	}
}

// followSound puts the whole of a new sound where the old one began, since cuts made in that mean nothing in this.
// A card's first sound goes under its picture; sound that someone has deleted is not brought back.
func (u *follower) followSound() error {
	now, was, heard := u.Now.Sound, u.Was.Sound, runs(u.clips(timeline.CardSound))
	if heard == nil && was.Asset == "" {
		for i := range u.pictureRuns() {
			if err := u.fitSound(now, u.pictureRuns()[i][0].Start); err != nil {
				return err
			}
		}
	}
	for _, run := range heard {
		first, _ := u.Timelines.Clip(run[0].ID)
		if first.Asset == now.Asset {
			for _, clip := range run {
				u.slip(clip, now.In-was.In)
				u.Timelines.SwapSound(clip.ID, now.Asset, clip.Length, u.extentOf(now))
			}
			continue
		}
		u.Timelines.Delete(run)
		first.Asset, first.In, first.Length, first.Retime, first.Transition = now.Asset, now.In, now.Length, timeline.Retime{}, nil
		if err := u.fitSound(first.Clip, first.Start); err != nil {
			return err
		}
	}
	return nil
}

// fitSound lays a sound, after lengthening the picture that it plays under if it would outlast that.
func (u *follower) fitSound(sound timeline.Clip, start mediatime.Ticks) error {
	for _, run := range u.pictureRuns() {
		last := slices.MaxFunc(run, func(a, b timeline.Placed) int { return cmp.Compare(a.End(), b.End()) })
		if start+sound.Length <= run[0].Start || start >= last.End() {
			continue
		}
		if frame := u.Timelines.FrameOf(last.Clip); (start + sound.Length).Round(frame) > last.End() {
			by := timeline.TrimDelta{End: (start + sound.Length + pauseAfterSound).Round(frame) - last.End()}
			u.Timelines.RippleTrim(timeline.ClipTrim{Clips: []timeline.Placed{last}, By: by})
		}
		return u.placeLinkedSound(sound, run[0].ID, start)
	}
	_, err := u.placeSound(sound, u.timelineID, start)
	return err
}
