package boards

import (
	"maps"
	"slices"

	"caskfilm/canvas"
	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// ChangeCard stores a card, and makes its clips follow.
func ChangeCard(e *edit.Edit, card canvas.Card, apply func(*canvas.Card) error) (canvas.Change, error) {
	was := e.Assembler().Clips(card)
	if err := apply(&card); err != nil {
		return canvas.Change{}, err
	}
	if err := e.CheckCard(card); err != nil {
		return canvas.Change{}, err
	}
	e.Canvas.Cards.Put(card.ID, card)
	change := canvas.Change{Card: card, Was: was, Now: e.Assembler().Clips(card)}
	if change.IsNoOp() {
		return change, nil
	}
	return change, Follow(e, change)
}

// Follow updates the clips that were made from a card. A timeline that cannot follow is left as it is, with a warning:
// a take may have been paid for, so nothing in a timeline may keep it out.
func Follow(e *edit.Edit, change canvas.Change) error {
	const leftAlone = "The clips of %s in %s were left as they are: %v. Once that is mended, pick the take again."
	timelineIDs, locked := e.Assembler().AffectedTimelines(change)
	for _, clip := range locked {
		track := e.Timelines.TrackOf(clip.Clip)
		e.Warn(leftAlone, change.Card.ID, track.Timeline, track.Name+" is a locked track")
	}
	for _, timelineID := range timelineIDs {
		if err := tryFollowIn(e, timelineID, change); err != nil {
			e.Warn(leftAlone, change.Card.ID, timelineID, err)
			continue
		}
		chosen := func(clip timeline.Placed) bool { return clip.Fit != framing.DefaultFit(e.View, clip.Clip) }
		keepsFit := slices.ContainsFunc(clipsOfCardIn(e.View, change.Card.ID, timelineID), chosen)
		if err := followIn(e, timelineID, change); err != nil {
			return err
		}
		if !keepsFit {
			for _, clip := range clipsOfCardIn(e.View, change.Card.ID, timelineID) {
				framing.SetDefaultFit(e, clip)
			}
		}
	}
	return nil
}

func clipsOfCardIn(v edit.View, card id.Card, film id.Timeline) []timeline.Placed {
	return slices.DeleteFunc(v.Timelines.ClipsOfCard(card, timeline.Roles...), func(clip timeline.Placed) bool {
		return v.Timelines.TimelineOf(clip.Track).ID != film
	})
}

// tryFollowIn does what followIn does on a draft that is thrown away, and validates the result.
func tryFollowIn(e *edit.Edit, timelineID id.Timeline, change canvas.Change) error {
	trial := &edit.Edit{View: e.View}
	trial.State = new(*e.State)
	trial.Timelines = e.Timelines.Draft(maps.Clone(e.IDs))
	if err := followIn(trial, timelineID, change); err != nil {
		return err
	}
	if _, err := trial.Timelines.Settle(e.Extent, nil); err != nil {
		return err
	}
	return trial.Timelines.Check(e.Extent, nil)
}

func followIn(e *edit.Edit, timelineID id.Timeline, change canvas.Change) error {
	if picture := change.Now.Picture; picture.Asset != change.Was.Picture.Asset {
		adoptFormatOf(e, picture, timelineID)
	}
	warnings, err := e.Assembler().Follow(change, timelineID)
	e.WarnAll(warnings)
	return err
}
