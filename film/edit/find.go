package edit

import (
	"slices"

	"caskfilm/canvas"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/internal/naming"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/typeset"
	"caskfilm/timeline"
)

// FindPicture returns an asset, which must have a picture.
func (v View) FindPicture(name id.Asset) (library.Asset, error) {
	asset, err := v.FindCurrent(name)
	if err == nil && asset.Media.Picture == nil {
		err = fault.Invalid("%s (%s) has no picture; asset_get describes it", name, asset.Media.Kind)
	}
	return asset, err
}

// FindCards returns each card once, as it is stored.
func (v View) FindCards(names []id.Card) ([]canvas.Card, error) {
	return FindAll(DistinctBy(names, lists.Identity), v.Canvas.Cards.Find)
}

// FindClip returns a clip and the rate that times given for it are rounded to.
func (v View) FindClip(name id.Clip) (timeline.Placed, mediatime.Rate, error) {
	clip, err := v.Timelines.FindClip(name)
	return clip, v.Timelines.TimelineOf(clip.Track).Format.Rate, err
}

// ExtentOf describes what a clip plays.
func (v View) ExtentOf(clip timeline.Placed) timeline.Extent {
	extent, _ := v.Timelines.ExtentOf(clip.Clip, v.Extent)
	return extent
}

// SkipDeleted leaves out ids that once existed and are gone, so that deleting a thing twice does no harm.
func SkipDeleted[T id.ID, V any](e *Edit, names []T, get func(T) (V, bool)) []T {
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

// FindClips returns the clips with some ids, in that order.
func (v View) FindClips(names []id.Clip) ([]timeline.Placed, error) {
	return FindAll(names, v.Timelines.FindClip)
}

// FindAssets returns the assets with some ids, in that order.
func (v View) FindAssets(names []id.Asset) ([]library.Asset, error) {
	return FindAll(names, v.Assets.Find)
}

// ClipsOf returns each clip of a set once. There must be one.
func (v View) ClipsOf(set ClipsArg) ([]timeline.Placed, error) {
	if len(set.All()) == 0 {
		return nil, ErrNoClips
	}
	clips, err := v.FindClips(set.All())
	return DistinctClips(clips), err
}

// DistinctBy keeps the first of the things that have each key.
func DistinctBy[T any, K comparable](things []T, key func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(slices.Clone(things), func(thing T) bool {
		repeated := seen[key(thing)]
		seen[key(thing)] = true
		return repeated
	})
}

// DistinctClips keeps each clip once.
func DistinctClips(clips []timeline.Placed) []timeline.Placed {
	return DistinctBy(clips, func(clip timeline.Placed) id.Clip { return clip.ID })
}

// ErrNoClips refuses an empty [ClipsArg].
var ErrNoClips = fault.Invalid("no clip is named; timeline_get lists their ids")

// FindFont prefers the library's fonts to the machine's, since those travel with the project.
// Of a family's files, it takes the one of the right weight.
func (e *Edit) FindFont(font graphic.Font, bold bool) (graphic.Font, error) {
	if name := font.Asset(); name != "" {
		asset, err := e.Assets.Find(name)
		if err == nil && asset.Media.Kind != library.Font {
			err = fault.Invalid("%s is %s, not a font; font_list has those", name, asset.Media.Kind)
		}
		return font, err
	}
	var names []id.Asset
	var files []string
	for asset := range e.Assets.Values() {
		if slices.ContainsFunc(asset.Media.Families, func(own string) bool { return naming.Same(own, string(font)) }) {
			file, _ := asset.Locate(e.Dir)
			names = append(names, asset.ID)
			files = append(files, file)
		}
	}
	if names == nil {
		return font, nil
	}
	return graphic.Font(names[e.Fonts.BestMatch(files, typeset.Typeface{Weight: typeset.BoldIf(bold)})]), nil
}

// FindTrack takes an id to mean that track, whichever timeline is active.
func (v View) FindTrack(arg TrackArg) (timeline.Track, error) {
	if track, ok := v.Timelines.Tracks.Get(id.Track(arg.Track)); ok && arg.TimelineID == "" {
		return track, nil
	}
	subject, err := v.Subject(arg.TimelineID)
	if err != nil {
		return timeline.Track{}, err
	}
	return v.Timelines.FindTrack(subject.Timeline.ID, arg.Track)
}

// Has reports whether a clip has a picture, or sound, whether or not that is switched on.
func (v View) Has(clip timeline.Placed, media effect.MediaType) bool {
	if media == effect.Picture {
		return v.Timelines.TrackOf(clip.Clip).Kind == timeline.Video
	}
	return v.ExtentOf(clip).Sound
}

// ClipsWith leaves out, with a note, the clips of a set that lack a picture or sound. It refuses if that is all of them.
// For sound, a clip gives way to the linked one that is heard in its place.
func (e *Edit) ClipsWith(set ClipsArg, media effect.MediaType) ([]timeline.Placed, error) {
	named, err := e.ClipsOf(set)
	if err != nil {
		return nil, err
	}
	if media == effect.Sound {
		named = e.SoundsOf(named)
	}
	clips := slices.DeleteFunc(slices.Clone(named), func(clip timeline.Placed) bool { return !e.Has(clip, media) })
	if len(clips) == 0 {
		return nil, fault.Invalid("there is no %s in %s", media, ListClips(named))
	}
	if len(clips) < len(named) {
		e.Note("%d of these have no %s, and were left as they are.", len(named)-len(clips), media)
	}
	return clips, nil
}

// ListClips names the first few clips for a message.
func ListClips(clips []timeline.Placed) string {
	return fault.List(clips, 10, func(clip timeline.Placed) string { return string(clip.ID) })
}
