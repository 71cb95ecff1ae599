package editor

import (
	"cmp"
	"iter"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/library"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

// Owners names what modifiers go on: some clips, a track or an asset.
type Owners struct {
	ClipSet
	Track   timeline.TrackRef `json:"track,omitempty"`
	AssetID id.Asset          `json:"asset_id,omitempty" doc:"Acts on every use of the file."`
	OnTimeline
}

// Timing is when a modifier acts. By default that is throughout.
type Timing struct {
	Start *Seconds `json:"start,omitempty" doc:"Timeline seconds, on a clip or a track."`
	End   *Seconds `json:"end,omitempty"`
	In    *Seconds `json:"in,omitempty" doc:"Source seconds, on an asset."`
	Out   *Seconds `json:"out,omitempty"`
}

// owner is a clip, a track or an asset, seen as something that has modifiers.
// Its own times are timeline times, or for an asset source times; keyframes count them from its start.
type owner struct {
	name      string
	modifiers effect.Stack
	isAsset   bool
	// life is all of its own time. Times given for it are rounded to a step, which is a frame where it has steady ones.
	life mediatime.Range
	step mediatime.Ticks
	// toKey and fromKey convert between its own times and its modifiers' clock.
	toKey, fromKey func(mediatime.Ticks) mediatime.Ticks
	has            func(effect.Sense) bool
	store          func(effect.Stack) error
	// plays is the asset of a clip.
	plays id.Asset
	// cell is the part of the frame that a clip has to itself in a layout.
	cell *raster.Rect
}

func (v view) clipOwner(clip timeline.Placed) owner {
	life := clip.Span()
	if clip.Loop {
		life.End = timeline.MaxLength
	}
	return owner{
		name: string(clip.ID), modifiers: clip.Modifiers, life: life, step: v.Cut.FrameOf(clip.Clip), toKey: clip.KeyTime, fromKey: clip.TimeOfKey,
		has: func(sense effect.Sense) bool { return v.has(clip, sense) }, plays: clip.Asset, cell: clip.Fit.Cell,
		store: func(stack effect.Stack) error {
			v.Cut.Change(clip.ID, func(c *timeline.Clip) { c.Modifiers = stack })
			return nil
		},
	}
}

func (v view) trackOwner(track timeline.Track) owner {
	return owner{
		name: track.Name, modifiers: track.Modifiers, life: mediatime.Span(0, timeline.MaxLength), step: v.Cut.TimelineOf(track.ID).Format.Rate.Frame(),
		toKey: lists.Identity[mediatime.Ticks], fromKey: lists.Identity[mediatime.Ticks],
		has: func(sense effect.Sense) bool { return sense == effect.Sound || track.Kind == timeline.Video },
		store: func(stack effect.Stack) error {
			if track.Locked {
				return track.ErrLocked()
			}
			v.Cut.ChangeTrack(track.ID, func(t *timeline.Track) { t.Modifiers = stack })
			return nil
		},
	}
}

func (v view) assetOwner(asset library.Asset) owner {
	step := mediatime.Ticks(1)
	if media := asset.Media; media.Kind == library.Video && !media.Picture.Variable && media.Picture.Rate.Exact() {
		step = media.Picture.Rate.Frame()
	}
	return owner{
		name: string(asset.ID), modifiers: asset.Modifiers, isAsset: true, life: mediatime.Span(0, asset.Media.Duration), step: step,
		toKey: lists.Identity[mediatime.Ticks], fromKey: lists.Identity[mediatime.Ticks],
		has: func(sense effect.Sense) bool {
			return sense == effect.Picture && asset.Media.Picture != nil || sense == effect.Sound && asset.Media.Sound != nil
		},
		store: func(stack effect.Stack) error {
			asset.Modifiers = stack
			v.Assets.Put(asset.ID, asset)
			return nil
		},
	}
}

// ownersOf returns those that are named and have a picture, or sound.
func (e *Edit) ownersOf(o Owners, sense effect.Sense) (owners []owner, err error) {
	named := 0
	for _, given := range []bool{len(o.all()) > 0, o.Track != "", o.AssetID != ""} {
		if given {
			named++
		}
	}
	switch {
	case named != 1:
		return nil, fault.New(fault.InvalidArgument, "give one of clip_id, clip_ids, track and asset_id")
	case o.Track != "":
		track, err := e.findTrack(OneTrack{o.Track, o.OnTimeline})
		if err != nil {
			return nil, err
		}
		owners = []owner{e.trackOwner(track)}
	case o.AssetID != "":
		asset, err := e.Assets.Find(o.AssetID)
		if err != nil {
			return nil, err
		}
		owners = []owner{e.assetOwner(asset)}
	default:
		clips, err := e.having(o.ClipSet, sense)
		for _, clip := range clips {
			owners = append(owners, e.clipOwner(clip))
		}
		return owners, err
	}
	if !owners[0].has(sense) {
		return nil, fault.New(fault.InvalidArgument, "there is no %s in %s", sense, owners[0].name)
	}
	return owners, nil
}

// owners yields whatever has modifiers that pass a test.
func (v view) owners(test func(effect.Stack) bool) iter.Seq[owner] {
	return func(yield func(owner) bool) {
		for asset := range v.Assets.Values() {
			if test(asset.Modifiers) && !yield(v.assetOwner(asset)) {
				return
			}
		}
		for track := range v.Cut.Tracks.Values() {
			if test(track.Modifiers) && !yield(v.trackOwner(track)) {
				return
			}
		}
		for clip := range v.Cut.Clips() {
			if test(clip.Modifiers) {
				if placed, _ := v.Cut.Clip(clip.ID); !yield(v.clipOwner(placed)) {
					return
				}
			}
		}
	}
}

// findModifier returns a modifier's owner, and its place in the stack.
func (v view) findModifier(name id.Modifier) (owner, int, error) {
	if clip, ok := v.Cut.ClipWith(name); ok && clip.Modifiers.Index(name) >= 0 {
		return v.clipOwner(clip), clip.Modifiers.Index(name), nil
	}
	for found := range v.owners(func(stack effect.Stack) bool { return stack.Index(name) >= 0 }) {
		return found, found.modifiers.Index(name), nil
	}
	return owner{}, 0, errNoModifier(name)
}

func errNoModifier(name id.Modifier) error {
	return fault.New(fault.NotFound, "there is no modifier %.80q; clip_get, asset_get and timeline_get list them, and a split gives the right half's new ids", name)
}

func (o owner) save(stack effect.Stack) error {
	if len(stack) > effect.MaxModifiers {
		return fault.New(fault.OutOfRange, "%s would have %d modifiers; the limit is %d", o.name, len(stack), effect.MaxModifiers)
	}
	return o.store(stack)
}

func (o owner) replace(i int, m effect.Modifier) error {
	if err := m.Check(); err != nil {
		return err
	}
	stack := slices.Clone(o.modifiers)
	stack[i] = m
	return o.save(stack)
}

// span returns a timing on the modifiers' clock, rounded to a step. An end that is not given stays as it was.
func (o owner) span(t Timing, was mediatime.Range, step mediatime.Ticks) (mediatime.Range, error) {
	from, to, stray := t.Start, t.End, cmp.Or(t.In, t.Out)
	if o.isAsset {
		from, to, stray = t.In, t.Out, cmp.Or(t.Start, t.End)
	}
	if stray != nil {
		return was, fault.New(fault.InvalidArgument, "the time range is start and end on a clip or a track, and in and out on an asset")
	} else if from == nil && to == nil {
		return was, nil
	}
	span := effect.Moved(was, o.fromKey)
	span = effect.Moved(mediatime.Range{Start: from.Or(span.Start), End: to.Or(span.End)}, func(t mediatime.Ticks) mediatime.Ticks { return t.Round(step) })
	if !span.Overlaps(o.life) {
		return was, fault.New(fault.OutOfRange, "%s holds nothing of %s, which is %s", closed(span, o.life), o.name, o.life)
	}
	return effect.Moved(span, o.toKey), nil
}

// closed returns a span with the ends of another in place of its open ones.
func closed(span, by mediatime.Range) mediatime.Range {
	if effect.Open(span.Start) {
		span.Start = by.Start
	}
	if effect.Open(span.End) {
		span.End = by.End
	}
	return span
}

// stepFor leaves a redaction's times as they are given, so that it hides every frame that is on screen between them.
func (o owner) stepFor(kind effect.Kind) mediatime.Ticks {
	if kind == effect.Redact {
		return 1
	}
	return o.step
}
