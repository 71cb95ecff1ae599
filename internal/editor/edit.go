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
	view
	fonts  *draw.Fonts
	report Report
	// wayRound is what to try instead if the edit is refused for an overlap.
	wayRound string
}

// Edit makes one commit and one undo entry, or changes nothing.
func (c Call) Edit(apply func(*Edit) error) (Report, error) {
	open, err := c.Project()
	if err != nil {
		return Report{}, err
	}
	return c.commit(open, open.Commit, apply)
}

// committer is one of a project's ways to commit.
type committer func(context.Context, project.Origin, func(*film.State) error) (film.Outcome, error)

func (c Call) commit(open *film.Project, commit committer, apply func(*Edit) error) (Report, error) {
	edit := &Edit{fonts: c.renderer.Fonts}
	outcome, err := commit(c.Ctx, c.Origin, func(draft *film.State) error {
		edit.view = c.viewOf(open, draft)
		return apply(edit)
	})
	if fault.Is(err, fault.Overlap) && edit.wayRound != "" {
		return Report{}, fmt.Errorf("%w; %s", err, edit.wayRound)
	} else if err != nil {
		return Report{}, err
	}
	edit.warnAll(outcome.Warnings)
	edit.report.describe(outcome, open.Dir)
	return edit.report, nil
}

func (e *Edit) note(format string, args ...any) { e.report.Note(format, args...) }

func (e *Edit) warn(format string, args ...any) { e.report.Warn(format, args...) }

func (e *Edit) warnAll(warnings []string) {
	for _, warning := range warnings {
		e.warn("%s", warning)
	}
}

// made gives the id of something new, in a list if the call could have made several.
func (e *Edit) made(name string, several bool) {
	if several {
		e.report.IDs = append(e.report.IDs, name)
	} else {
		e.report.ID = name
	}
}

// ClipSet names one clip or several.
type ClipSet struct {
	ClipID  id.Clip   `json:"clip_id,omitempty"`
	ClipIDs []id.Clip `json:"clip_ids,omitempty" doc:"Several clips instead of one."`
}

func (s ClipSet) all() []id.Clip { return oneAndMore(s.ClipID, s.ClipIDs) }

func oneAndMore[T id.ID](one T, more []T) []T {
	if one == "" {
		return more
	}
	return append([]T{one}, more...)
}

// stillThere leaves out ids that once existed and are gone, so that deleting a thing twice does no harm.
func stillThere[T id.ID, V any](e *Edit, names []T, get func(T) (V, bool)) []T {
	present := slices.DeleteFunc(slices.Clone(names), func(name T) bool {
		_, exists := get(name)
		return !exists && id.Issued(e.IDs, name)
	})
	if gone := len(names) - len(present); gone > 0 {
		e.note("%d of these had already been removed.", gone)
	}
	return present
}

// findAll stops at the first id that names nothing.
func findAll[K id.ID, V any](names []K, find func(K) (V, error)) (found []V, err error) {
	found = make([]V, len(names))
	for i, name := range names {
		if found[i], err = find(name); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (v view) findClips(names []id.Clip) ([]timeline.Placed, error) {
	return findAll(names, v.Cut.FindClip)
}

func (v view) findAssets(names []id.Asset) ([]library.Asset, error) {
	return findAll(names, v.Assets.Find)
}

// clipsOf returns each clip of a set once. There must be one.
func (v view) clipsOf(set ClipSet) ([]timeline.Placed, error) {
	if len(set.all()) == 0 {
		return nil, errNoClips
	}
	clips, err := v.findClips(set.all())
	return distinct(clips), err
}

// distinctBy keeps the first of the things that have each key.
func distinctBy[T any, K comparable](things []T, key func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(slices.Clone(things), func(thing T) (again bool) {
		again, seen[key(thing)] = seen[key(thing)], true
		return again
	})
}

func distinct(clips []timeline.Placed) []timeline.Placed {
	return distinctBy(clips, func(clip timeline.Placed) id.Clip { return clip.ID })
}

var errNoClips = fault.New(fault.InvalidArgument, "no clip is named; timeline_get lists their ids")
