package edit

import (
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

// OwnersArg names what modifiers go on: some clips, a track or an asset.
type OwnersArg struct {
	ClipsArg
	Track   timeline.TrackRef `json:"track,omitempty"`
	AssetID id.Asset          `json:"asset_id,omitempty" doc:"Acts on every use of the file."`
	TimelineArg
}

// CheckOne refuses arguments that name no kind of owner, or several.
func (o OwnersArg) CheckOne() error {
	named := 0
	for _, given := range []bool{len(o.All()) > 0, o.Track != "", o.AssetID != ""} {
		if given {
			named++
		}
	}
	if named != 1 {
		return fault.Invalid("give one of clip_id, clip_ids, track and asset_id")
	}
	return nil
}

// Owner is a clip, a track or an asset, seen as something that has modifiers.
// Its own times are timeline times, or for an asset source times; keyframes count them from its start.
type Owner struct {
	Name      string
	Modifiers effect.Stack
	IsAsset   bool
	// Lifetime is all of its own time. Times given for it are rounded to a step, which is a frame where it has steady ones.
	Lifetime mediatime.Range
	Step     mediatime.Ticks
	// ToKey and FromKey convert between its own times and its modifiers' clock.
	ToKey, FromKey func(mediatime.Ticks) mediatime.Ticks
	Has            func(effect.MediaType) bool
	store          func(effect.Stack) error
	// Track is set for a track.
	Track id.Track
	// Asset is what a clip plays.
	Asset id.Asset
	// Cell is the part of the frame that a clip has to itself in a layout.
	Cell *raster.Rect
}

// ClipOwner returns a clip as an owner of modifiers.
func (v View) ClipOwner(clip timeline.Placed) Owner {
	lifetime := clip.Span()
	if clip.Loop {
		lifetime.End = timeline.MaxLength
	}
	return Owner{
		Name:      string(clip.ID),
		Modifiers: clip.Modifiers,
		Lifetime:  lifetime,
		Step:      v.Timelines.FrameOf(clip.Clip),
		ToKey:     clip.KeyTime,
		FromKey:   clip.TimeOfKey,
		Has:       func(media effect.MediaType) bool { return v.Has(clip, media) },
		Asset:     clip.Asset,
		Cell:      clip.Fit.Cell,
		store: func(stack effect.Stack) error {
			v.Timelines.Change(clip.ID, func(c *timeline.Clip) { c.Modifiers = stack })
			return nil
		},
	}
}

func (v View) trackOwner(track timeline.Track) Owner {
	return Owner{
		Name:      track.Name,
		Track:     track.ID,
		Modifiers: track.Modifiers,
		Lifetime:  mediatime.Span(0, timeline.MaxLength),
		Step:      v.Timelines.TimelineOf(track.ID).Format.Rate.Frame(),
		ToKey:     lists.Identity[mediatime.Ticks],
		FromKey:   lists.Identity[mediatime.Ticks],
		Has:       func(media effect.MediaType) bool { return media == effect.Sound || track.Kind == timeline.Video },
		store: func(stack effect.Stack) error {
			if track.Locked {
				return track.ErrLocked()
			}
			v.Timelines.ChangeTrack(track.ID, func(t *timeline.Track) { t.Modifiers = stack })
			return nil
		},
	}
}

// AssetOwner returns an asset as an owner of modifiers.
func (v View) AssetOwner(asset library.Asset) Owner {
	step := mediatime.Ticks(1)
	if picture := asset.Media.Picture; asset.Media.Kind == library.Video && !picture.Variable && picture.Rate.Exact() {
		step = picture.Rate.Frame()
	}
	return Owner{
		Name: string(asset.ID), Modifiers: asset.Modifiers, IsAsset: true, Lifetime: mediatime.Span(0, asset.Media.Duration), Step: step,
		ToKey: lists.Identity[mediatime.Ticks], FromKey: lists.Identity[mediatime.Ticks],
		Has: func(media effect.MediaType) bool {
			return media == effect.Picture && asset.Media.Picture != nil || media == effect.Sound && asset.Media.Sound != nil
		},
		store: func(stack effect.Stack) error {
			asset.Modifiers = stack
			v.Assets.Put(asset.ID, asset)
			return nil
		},
	}
}

// OwnersOf returns those that are named and have a picture, or sound.
func (e *Edit) OwnersOf(o OwnersArg, media effect.MediaType) (owners []Owner, err error) {
	if err := o.CheckOne(); err != nil {
		return nil, err
	}
	switch {
	case o.Track != "":
		track, err := e.FindTrack(TrackArg{Track: o.Track, TimelineArg: o.TimelineArg})
		if err != nil {
			return nil, err
		}
		owners = []Owner{e.trackOwner(track)}
	case o.AssetID != "":
		e.keepGainedSound(o.AssetID)
		asset, err := e.Assets.Find(o.AssetID)
		if err != nil {
			return nil, err
		}
		owners = []Owner{e.AssetOwner(asset)}
	default:
		clips, err := e.ClipsWith(o.ClipsArg, media)
		for _, clip := range clips {
			owners = append(owners, e.ClipOwner(clip))
		}
		return owners, err
	}
	if !owners[0].Has(media) {
		return nil, fault.Invalid("there is no %s in %s", media, owners[0].Name)
	}
	return owners, nil
}

// Owners yields whatever has modifiers that pass a test.
func (v View) Owners(test func(effect.Stack) bool) iter.Seq[Owner] {
	return func(yield func(Owner) bool) {
		for asset := range v.Assets.Values() {
			if test(asset.Modifiers) && !yield(v.AssetOwner(asset)) {
				return
			}
		}
		for track := range v.Timelines.Tracks.Values() {
			if test(track.Modifiers) && !yield(v.trackOwner(track)) {
				return
			}
		}
		for clip := range v.Timelines.Clips() {
			if test(clip.Modifiers) {
				if placed, _ := v.Timelines.Clip(clip.ID); !yield(v.ClipOwner(placed)) {
					return
				}
			}
		}
	}
}

// FindModifier returns a modifier's owner, and its place in the stack.
func (v View) FindModifier(name id.Modifier) (Owner, int, error) {
	if clip, ok := v.Timelines.ClipWithModifier(name); ok && clip.Modifiers.Index(name) >= 0 {
		return v.ClipOwner(clip), clip.Modifiers.Index(name), nil
	}
	for found := range v.Owners(func(stack effect.Stack) bool { return stack.Index(name) >= 0 }) {
		return found, found.Modifiers.Index(name), nil
	}
	return Owner{}, 0, ErrNoModifier(name)
}

// ErrNoModifier refuses an id that names no modifier.
func ErrNoModifier(name id.Modifier) error {
	return fault.New(fault.NotFound, "there is no modifier %.80q; clip_get, asset_get and timeline_get list them, and a split gives the right half's new ids", name)
}

// Save replaces its modifiers.
func (o Owner) Save(stack effect.Stack) error {
	if len(stack) > effect.MaxModifiers {
		return fault.New(fault.OutOfRange, "%s would have %d modifiers; the limit is %d", o.Name, len(stack), effect.MaxModifiers)
	}
	return o.store(stack)
}

// Replace checks a modifier, and puts it in place of another.
func (o Owner) Replace(i int, m effect.Modifier) error {
	if err := m.Check(); err != nil {
		return err
	}
	stack := slices.Clone(o.Modifiers)
	stack[i] = m
	return o.Save(stack)
}
