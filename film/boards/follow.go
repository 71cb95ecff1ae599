package boards

import (
	"cmp"
	"maps"

	"caskfilm/canvas"
	"caskfilm/film/edit"
	"caskfilm/internal/id"
)

// ChangeCard stores a card, and makes its clips follow.
func ChangeCard(e *edit.Edit, card canvas.Card, apply func(*canvas.Card) error) (canvas.Change, error) {
	was := e.Cutter().Clips(card)
	if err := cmp.Or(apply(&card), e.CheckCard(card)); err != nil {
		return canvas.Change{}, err
	}
	e.Canvas.Cards.Put(card.ID, card)
	change := canvas.Change{Card: card, Was: was, Now: e.Cutter().Clips(card)}
	if change.IsNoOp() {
		return change, nil
	}
	return change, Follow(e, change)
}

// Follow leaves, with a warning, a timeline that cannot follow. A take may have been paid for, so nothing in a cut may keep it out.
func Follow(e *edit.Edit, change canvas.Change) error {
	const leftAlone = "The clips of %s in %s were left as they are: %v. Once that is mended, pick the take again."
	films, locked := e.Cutter().AffectedTimelines(change)
	for _, clip := range locked {
		track := e.Timelines.TrackOf(clip.Clip)
		e.Warn(leftAlone, change.Card.ID, track.Timeline, track.Name+" is a locked track")
	}
	for _, film := range films {
		trial := &edit.Edit{View: e.View}
		trial.State = new(*e.State)
		trial.Timelines = e.Timelines.Draft(maps.Clone(e.IDs))
		err := followIn(trial, film, change)
		_, unsettled := trial.Timelines.Settle(e.Extent, nil)
		if err := cmp.Or(err, unsettled, trial.Timelines.Check(e.Extent, nil)); err != nil {
			e.Warn(leftAlone, change.Card.ID, film, err)
		} else if err := followIn(e, film, change); err != nil {
			return err
		}
	}
	return nil
}

func followIn(e *edit.Edit, film id.Timeline, change canvas.Change) error {
	if picture := change.Now.Picture; picture.Asset != change.Was.Picture.Asset {
		adoptFormatOf(e, picture, film)
	}
	warnings, err := e.Cutter().Follow(change, film)
	e.WarnAll(warnings)
	return err
}
