// Package shots builds 3D scenes, places their cameras, and renders their shots into the library.
package shots

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/scenes/continuity"
)

// ChangeArg is a shot's name and range. What is left out stays as it is.
type ChangeArg struct {
	Name  string        `json:"name,omitempty"`
	Start *edit.Seconds `json:"start,omitempty" doc:"Scene seconds."`
	End   *edit.Seconds `json:"end,omitempty"`
}

func (c ChangeArg) apply(shot scenes.Shot, rate mediatime.Rate) scenes.Shot {
	shot.Name = cmp.Or(strings.TrimSpace(c.Name), shot.Name)
	shot.Start = rate.Snap(c.Start.Or(shot.Start))
	shot.End = rate.Snap(c.End.Or(shot.End))
	return shot
}

// Create adds a shot after a scene's others. By default it carries on from where the last one ends.
func Create(e *edit.Edit, name id.Scene, change ChangeArg) error {
	const defaultLength = 4 * mediatime.Second
	scene, err := e.Scenes.All.Find(name)
	if err != nil {
		return err
	}
	shots := e.Scenes.ShotsOf(name)
	shot := scenes.Shot{ID: id.Next[id.Shot](e.IDs), Scene: name, Name: fmt.Sprint("Shot ", len(shots)+1)}
	if len(shots) > 0 {
		shot.Start = shots[len(shots)-1].End
	}
	shot.End = change.Start.Or(shot.Start) + defaultLength
	shot = change.apply(shot, scene.Format.Rate)
	e.Scenes.PutShotsInOrder(append(shots, shot.WithFixedCamera(scenes.DefaultCamera)))
	e.Report.ID = string(shot.ID)
	return nil
}

// SubjectsArg is whom a shot is of.
type SubjectsArg struct {
	Subject scenes.PropRef `json:"subject,omitempty" doc:"What it is of, or none."`
	Other   scenes.PropRef `json:"other,omitempty" doc:"Whom that plays to, or none."`
}

// Set changes a shot's name, range, subjects, or place in the order, which counts from 1.
func Set(e *edit.Edit, name id.Shot, change ChangeArg, subjects SubjectsArg, order int) error {
	shot, scene, err := findShot(e.View, name)
	if err != nil {
		return err
	}
	shot = change.apply(shot, scene.Format.Rate)
	shot.Subject, err = resolveProp(e.View, scene.ID, subjects.Subject, shot.Subject)
	if err != nil {
		return err
	}
	shot.Other, err = resolveProp(e.View, scene.ID, subjects.Other, shot.Other)
	if err != nil {
		return err
	}
	others := otherShots(e.View, shot)
	if order > len(others)+1 {
		return fault.New(fault.OutOfRange, "order is %d; it must be from 1 to %d", order, len(others)+1)
	}
	e.Scenes.PutShotsInOrder(slices.Insert(others, cmp.Or(order, shot.Order)-1, shot))
	return nil
}

func findShot(v edit.View, name id.Shot) (scenes.Shot, scenes.Scene, error) {
	shot, err := v.Scenes.Shots.Find(name)
	scene, _ := v.Scenes.All.Get(shot.Scene)
	return shot, scene, err
}

// otherShots lists the other shots of a shot's scene.
func otherShots(v edit.View, shot scenes.Shot) []scenes.Shot {
	return slices.DeleteFunc(v.Scenes.ShotsOf(shot.Scene), func(other scenes.Shot) bool { return other.ID == shot.ID })
}

// Delete deletes a shot.
func Delete(e *edit.Edit, name id.Shot) error {
	if len(edit.SkipDeleted(e, []id.Shot{name}, e.Scenes.Shots.Get)) == 0 {
		return nil
	}
	shot, err := e.Scenes.Shots.Find(name)
	if err == nil {
		dropShot(e, shot)
		e.Scenes.PutShotsInOrder(otherShots(e.View, shot))
	}
	return err
}

// dropShot keeps the shot's renders, their clips and its cards, since a card may have takes that were paid for.
func dropShot(e *edit.Edit, shot scenes.Shot) {
	for _, card := range e.Canvas.Where(func(card canvas.Card) bool { return card.Shot == shot.ID }) {
		card.Kind, card.Shot = canvas.Media, ""
		if card.Asset == "" {
			card.Kind = canvas.Prompt
		}
		e.Canvas.Cards.Put(card.ID, card)
	}
	e.Scenes.Shots.Delete(shot.ID)
	if len(shot.Renders) > 0 {
		e.Warn("What was rendered stays in the library, with its clips and cards.")
	}
}

// ShotArg names a shot.
type ShotArg struct {
	ShotID id.Shot `json:"shot_id"`
}

// Detail is a shot with what it shows, and a page of its keys.
type Detail struct {
	edit.Shot
	Frames   []ShotFrame          `json:"frames"`
	Findings []continuity.Finding `json:"findings,omitempty"`
	// Stale lists the passes that would now be rendered differently.
	Stale    []scenes.Pass `json:"stale,omitempty"`
	Keys     []CameraKey   `json:"keys"`
	Warnings []string      `json:"warnings,omitempty"`
	session.Paging
}

// CameraKey is a camera at a time.
type CameraKey struct {
	Time edit.Seconds `json:"time"`
	edit.Camera
	Easing anim.Easing `json:"easing,omitempty"`
}

// Describe reads a shot, with its frame at a time, or else its first, middle and last.
func Describe(ctx context.Context, c edit.Call, on ShotArg, time *edit.Seconds, page session.Page) (detail Detail, err error) {
	const maxKeys = 80 // which leaves room for the frames
	loaded, err := loadShot(ctx, c, on)
	if err != nil {
		return detail, err
	}
	times := loaded.shot.SampleTimes(3, loaded.Format.Rate)
	if time != nil {
		times = times[:1]
		times[0], err = loaded.frameAt(time)
		if err != nil {
			return detail, err
		}
	}
	detail = Detail{
		Shot:     edit.ShowShot(loaded.shot),
		Findings: continuity.CheckShot(loaded.Graph, loaded.shot),
		Stale:    NewDigester(loaded.View, loaded.shot.Scene).StalePasses(loaded.shot),
		Warnings: loaded.warnings(),
	}
	for _, at := range times {
		detail.Frames = append(detail.Frames, showShotFrame(continuity.FrameAt(loaded.Graph, loaded.shot, at)))
	}
	page.Limit = min(cmp.Or(page.Limit, maxKeys), maxKeys)
	detail.Keys, detail.Paging = session.PageOf(loaded.shot.Keys, page, func(key scenes.CameraKey) CameraKey {
		return CameraKey{Time: edit.Seconds(key.Time), Camera: edit.ShowCamera(key.Camera), Easing: key.Easing}
	})
	return detail, nil
}
