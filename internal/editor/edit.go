package editor

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/engine/project"
	"caskfilm/film"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/timeline"
)

// Edit is a draft of the project, and the answer that is being made for it.
type Edit struct {
	View
	Fonts  *draw.Fonts
	Report Report
	// WayRound is what to try instead if the edit is refused for an overlap.
	WayRound string
}

// Edit makes one commit and one undo entry, or changes nothing.
func (c Call) Edit(apply func(*Edit) error) (Report, error) {
	open, err := c.Project()
	if err != nil {
		return Report{}, err
	}
	return c.Commit(open, open.Commit, apply)
}

// committer is one of a project's ways to commit.
type committer func(context.Context, project.Origin, func(*film.State) error) (film.Outcome, error)

func (c Call) Commit(open *film.Project, commit committer, apply func(*Edit) error) (Report, error) {
	edit := &Edit{Fonts: c.Renderer.Fonts}
	outcome, err := commit(c.Ctx, c.Origin, func(draft *film.State) error {
		edit.View = c.ViewOf(open, draft)
		return apply(edit)
	})
	if fault.Is(err, fault.Overlap) && edit.WayRound != "" {
		return Report{}, fmt.Errorf("%w; %s", err, edit.WayRound)
	} else if err != nil {
		return Report{}, err
	}
	edit.WarnAll(outcome.Warnings)
	edit.Report.describe(outcome, open.Dir)
	return edit.Report, nil
}

func (e *Edit) Note(format string, args ...any) { e.Report.Note(format, args...) }

func (e *Edit) Warn(format string, args ...any) { e.Report.Warn(format, args...) }

func (e *Edit) WarnAll(warnings []string) {
	for _, warning := range warnings {
		e.Warn("%s", warning)
	}
}

// Made gives the id of something new, in a list if the call could have made several.
func (e *Edit) Made(name string, several bool) {
	if several {
		e.Report.IDs = append(e.Report.IDs, name)
	} else {
		e.Report.ID = name
	}
}

// ClipSet names one clip or several.
type ClipSet struct {
	ClipID  id.Clip   `json:"clip_id,omitempty"`
	ClipIDs []id.Clip `json:"clip_ids,omitempty" doc:"Several clips instead of one."`
}

func (s ClipSet) All() []id.Clip { return OneAndMore(s.ClipID, s.ClipIDs) }

func OneAndMore[T id.ID](one T, more []T) []T {
	if one == "" {
		return more
	}
	return append([]T{one}, more...)
}

// StillThere leaves out ids that once existed and are gone, so that deleting a thing twice does no harm.
func StillThere[T id.ID, V any](e *Edit, names []T, get func(T) (V, bool)) []T {
	present := slices.DeleteFunc(slices.Clone(names), func(name T) bool {
		_, exists := get(name)
		return !exists && id.Issued(e.IDs, name)
	})
	if gone := len(names) - len(present); gone > 0 {
		e.Note("%d of these had already been removed.", gone)
	}
	return present
}

// FindAll stops at the first id that names nothing.
func FindAll[K id.ID, V any](names []K, find func(K) (V, error)) (found []V, err error) {
	found = make([]V, len(names))
	for i, name := range names {
		if found[i], err = find(name); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (v View) FindClips(names []id.Clip) ([]timeline.Placed, error) {
	return FindAll(names, v.Cut.FindClip)
}

func (v View) FindAssets(names []id.Asset) ([]library.Asset, error) {
	return FindAll(names, v.Assets.Find)
}

// ClipsOf returns each clip of a set once. There must be one.
func (v View) ClipsOf(set ClipSet) ([]timeline.Placed, error) {
	if len(set.All()) == 0 {
		return nil, ErrNoClips
	}
	clips, err := v.FindClips(set.All())
	return Distinct(clips), err
}

// DistinctBy keeps the first of the things that have each key.
func DistinctBy[T any, K comparable](things []T, key func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(slices.Clone(things), func(thing T) (again bool) {
		again, seen[key(thing)] = seen[key(thing)], true
		return again
	})
}

func Distinct(clips []timeline.Placed) []timeline.Placed {
	return DistinctBy(clips, func(clip timeline.Placed) id.Clip { return clip.ID })
}

var ErrNoClips = fault.New(fault.InvalidArgument, "no clip is named; timeline_get lists their ids")
