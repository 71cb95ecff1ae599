package editor

import (
	"cmp"
	"maps"

	"caskfilm/canvas"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

func (v view) cutter() canvas.Cutter {
	return canvas.Cutter{Canvas: v.Canvas, Cut: v.Cut, Media: v.Extent, ShotLength: func(name id.Shot) mediatime.Ticks {
		shot, _ := v.Sets.Shots.Get(name)
		return shot.End - shot.Start
	}}
}

// changeCard stores a card, and makes its clips follow.
func changeCard(e *Edit, card canvas.Card, apply func(*canvas.Card) error) (canvas.Change, error) {
	was := e.cutter().Clips(card)
	if err := cmp.Or(apply(&card), e.CheckCard(card)); err != nil {
		return canvas.Change{}, err
	}
	e.Canvas.Cards.Put(card.ID, card)
	change := canvas.Change{Card: card, Was: was, Now: e.cutter().Clips(card)}
	if change.Idle() {
		return change, nil
	}
	return change, follow(e, change)
}

// follow leaves, with a warning, a timeline that cannot follow. A take may have been paid for, so nothing in a cut may keep it out.
func follow(e *Edit, change canvas.Change) error {
	const leftAlone = "The clips of %s in %s were left as they are: %v. Once that is mended, pick the take again."
	films, locked := e.cutter().Uses(change)
	for _, clip := range locked {
		track := e.Cut.TrackOf(clip.Clip)
		e.warn(leftAlone, change.Card.ID, track.Timeline, track.Name+" is a locked track")
	}
	for _, film := range films {
		trial := &Edit{view: e.view}
		trial.State = new(*e.State)
		trial.Cut = e.Cut.Draft(maps.Clone(e.IDs))
		err := followIn(trial, film, change)
		_, unsettled := trial.Cut.Settle(e.Extent, nil)
		if err := cmp.Or(err, unsettled, trial.Cut.Check(e.Extent, nil)); err != nil {
			e.warn(leftAlone, change.Card.ID, film, err)
		} else if err := followIn(e, film, change); err != nil {
			return err
		}
	}
	return nil
}

func followIn(e *Edit, film id.Timeline, change canvas.Change) error {
	if picture := change.Now.Picture; picture.Asset != change.Was.Picture.Asset {
		adoptFormatOf(e, picture, film)
	}
	warnings, err := e.cutter().Follow(change, film)
	e.warnAll(warnings)
	return err
}
