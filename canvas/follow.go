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

// IsNoOp reports whether the card's clips need no change. A new length alone is none: clips keep theirs.
func (c Change) IsNoOp() bool {
	return sameButForLength(c.Was.Picture, c.Now.Picture) && sameButForLength(c.Was.Sound, c.Now.Sound)
}

func sameButForLength(a, b timeline.Clip) bool {
	a.Length = b.Length
	return a.SameContent(b)
}

// AffectedTimelines lists the timelines whose clips are not as a change would have them,
// and a clip on a locked track for each that has one.
func (a Assembler) AffectedTimelines(change Change) (timelineIDs []id.Timeline, locked []timeline.Placed) {
	outdated, lockedClips := map[id.Timeline]bool{}, map[id.Timeline]timeline.Placed{}
	for _, clip := range a.Timelines.ClipsOfCard(change.Card.ID, timeline.Roles...) {
		track, want := a.Timelines.TrackOf(clip.Clip), change.Now.Picture
		if clip.CardRef.Role == timeline.CardSound {
			want = change.Now.Sound
		}
		outdated[track.Timeline] = outdated[track.Timeline] || !change.IsNoOp() || want.Asset != "" && want.Asset != clip.Asset
		if track.Locked {
			lockedClips[track.Timeline] = clip
		}
	}
	for timelineID := range a.Timelines.All.Keys() {
		if clip, isLocked := lockedClips[timelineID]; outdated[timelineID] && isLocked {
			locked = append(locked, clip)
		} else if outdated[timelineID] {
			timelineIDs = append(timelineIDs, timelineID)
		}
	}
	return timelineIDs, locked
}

// Follow brings the clips that were made from a card, in one timeline, into line with a change to it.
// They keep their times, except that a picture lengthens, by a ripple, under a sound that would outlast it.
func (a Assembler) Follow(change Change, timelineID id.Timeline) (warnings []string, err error) {
	f := &follower{Assembler: a, Change: change, timelineID: timelineID}
	a.Timelines.RemoveHolds(f.clips(timeline.CardPicture, timeline.CardHold))
	if change.Now.Sound.Asset != "" {
		err = f.followSound()
	}
	f.followPicture()
	return f.warnings, err
}

// follower applies a card's change to one timeline.
type follower struct {
	Assembler
	Change
	timelineID id.Timeline
	warnings   []string
}

func (f *follower) clips(roles ...timeline.Role) []timeline.Placed {
	elsewhere := func(clip timeline.Placed) bool { return f.Timelines.TrackOf(clip.Clip).Timeline != f.timelineID }
	return slices.DeleteFunc(f.Timelines.ClipsOfCard(f.Card.ID, roles...), elsewhere)
}

// detached reports whether a clip of the picture is only the sound of its file.
func (f *follower) detached(clip timeline.Placed) bool {
	return f.Timelines.TrackOf(clip.Clip).Kind != timeline.Video
}

// runs groups clips, in order of time, by each time that the card is played. The pieces of one playing share no source.
func runs(clips []timeline.Placed) (runs [][]timeline.Placed) {
	slices.SortStableFunc(clips, func(a, b timeline.Placed) int { return cmp.Compare(a.Start, b.Start) })
	for _, clip := range clips {
		repeats := func(earlier timeline.Placed) bool { return earlier.SourceRange().Overlaps(clip.SourceRange()) }
		if runs == nil || slices.ContainsFunc(runs[len(runs)-1], repeats) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], clip)
	}
	return runs
}

func (f *follower) pictureRuns() [][]timeline.Placed {
	return runs(slices.DeleteFunc(f.clips(timeline.CardPicture), f.detached))
}

func (f *follower) slip(clip timeline.Placed, by mediatime.Ticks) {
	f.Timelines.Change(clip.ID, func(c *timeline.Clip) {
		by = max(by, -c.In)
		if c.Link != "" {
			c.Sync += by
		}
		c.In += by
	})
}

func (f *follower) followPicture() {
	now, was := f.Now.Picture, f.Was.Picture
	extent, held := f.extentOf(now), mediatime.Ticks(0)
	// The sound goes first, while the picture that it is linked to is still in one piece.
	for _, detached := range []bool{true, false} {
		for _, clip := range f.clips(timeline.CardPicture) {
			if f.detached(clip) != detached {
				continue
			}
			with := now
			switch {
			case now.Nested != "" && clip.Nested != now.Nested: // it was empty when it was cut, and may by now hold this very clip
				with = clip.Clip
			case now.Title != nil && clip.Title != nil: // a slate keeps what was done to it, but for words that have changed on its card
				with.Title = new(*clip.Title)
				if was.Title != nil && !sameButForLength(timeline.Clip{Title: was.Title}, timeline.Clip{Title: now.Title}) {
					with.Title.Text, with.Title.Subtitle = now.Title.Text, now.Title.Subtitle
				}
			}
			f.slip(clip, now.In-was.In)
			if detached {
				f.followDetached(clip, with, extent)
			} else {
				held += f.Timelines.SwapMedia(clip.ID, with, f.extentOf(with))
			}
		}
	}
	for _, clip := range f.clips(timeline.CardFreeze) {
		if now.Asset != "" {
			f.Timelines.SwapFreeze(clip.ID, now.Asset, now.In-was.In, extent)
		}
	}
	f.warnings = append(f.warnings, holdWarnings(f.Card, now, held)...)
}

// followDetached lets sound that had run out go on with its picture. If the new picture has none, that gets its own back for a later one.
func (f *follower) followDetached(clip timeline.Placed, with timeline.Clip, extent timeline.Extent) {
	linked, length := f.Timelines.Linked(clip)[1:], clip.Length
	linked = slices.DeleteFunc(linked, func(other timeline.Placed) bool { return other.CardRef != clip.CardRef })
	if len(linked) > 0 && !clip.Reverse && length >= f.extentOf(clip.Clip).MaxClipLength(clip.Clip, f.Timelines.FrameOf(clip.Clip)) {
		length = max(min(linked[0].End(), f.Timelines.Room(clip).End)-clip.Start, length)
	}
	if f.Timelines.SwapSound(clip.ID, with.Asset, length, extent) {
		return
	}
	f.warnings = append(f.warnings, fmt.Sprintf("%s has no sound for %s, which was detached from the earlier take, so that clip was removed.", with.SourceName(), clip.ID))
	for _, picture := range linked {
		f.Timelines.Change(picture.ID, func(c *timeline.Clip) { c.Muted = false })
	}
}

// followSound puts the whole of a new sound where the old one began, since cuts made in that mean nothing in this.
// A card's first sound goes under its picture; sound that someone has deleted is not brought back.
func (f *follower) followSound() error {
	now, was, heard := f.Now.Sound, f.Was.Sound, runs(f.clips(timeline.CardSound))
	if heard == nil && was.Asset == "" {
		for i := range f.pictureRuns() {
			if err := f.fitSound(now, f.pictureRuns()[i][0].Start); err != nil {
				return err
			}
		}
	}
	for _, run := range heard {
		first, _ := f.Timelines.Clip(run[0].ID)
		if first.Asset == now.Asset {
			for _, clip := range run {
				f.slip(clip, now.In-was.In)
				f.Timelines.SwapSound(clip.ID, now.Asset, clip.Length, f.extentOf(now))
			}
			continue
		}
		f.Timelines.Delete(run)
		first.Asset = now.Asset
		first.In = now.In
		first.Length = now.Length
		first.Retime = timeline.Retime{}
		first.Transition = nil
		if err := f.fitSound(first.Clip, first.Start); err != nil {
			return err
		}
	}
	return nil
}

// fitSound lays a sound, after lengthening the picture that it plays under if it would outlast that.
func (f *follower) fitSound(sound timeline.Clip, start mediatime.Ticks) error {
	for _, run := range f.pictureRuns() {
		last := slices.MaxFunc(run, func(a, b timeline.Placed) int { return cmp.Compare(a.End(), b.End()) })
		if start+sound.Length <= run[0].Start || start >= last.End() {
			continue
		}
		if frame := f.Timelines.FrameOf(last.Clip); (start + sound.Length).Round(frame) > last.End() {
			by := timeline.TrimDelta{End: (start + sound.Length + pauseAfterSound).Round(frame) - last.End()}
			f.Timelines.RippleTrim(timeline.ClipTrim{Clips: []timeline.Placed{last}, By: by})
		}
		return f.placeLinkedSound(sound, run[0].ID, start)
	}
	_, err := f.placeSound(sound, f.timelineID, start)
	return err
}
