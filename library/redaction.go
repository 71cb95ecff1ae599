package library

import (
	"cmp"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/effect"
)

// Reinterpreted returns the asset with its file read in another way, and its redactions still over what they hid.
func (a Asset) Reinterpreted(interp Interpretation, media Media, path string, file Fingerprint, assets Assets) (_ Asset, err error) {
	was, now := a.Media.Picture, media.Picture
	same := a.MatchesAt(path, file)
	a.Interpretation, a.Media, a.Fingerprint = interp, media, file
	if was == nil || now == nil || !same || was.Stream != now.Stream || was.Crop != now.Crop {
		return a, a.CheckReplaceable(assets)
	}
	a.Modifiers = a.Modifiers.Map(func(m effect.Modifier) effect.Modifier {
		if m.MediaType() == effect.Picture {
			m = m.Shifted(was.Zero - now.Zero)
		}
		if m.Kind == effect.Redact && err == nil {
			m, err = was.Orientation.inverse().then(now.Orientation).transform(m)
		}
		return m
	})
	return a, err
}

// CheckReplaceable refuses to put another picture under the asset's redactions, since nothing says where they belong on it.
func (a Asset) CheckReplaceable(assets Assets) error {
	a, err := a.Redacted(assets)
	if redactions := a.Modifiers.Redactions(); len(redactions) > 0 {
		return fault.Hint{Remedy: fault.SuspendRedactions}.New(fault.InUse,
			"the redactions of %s (%s) were placed on another picture, and could miss what they hide in this one",
			a.ID, fault.List(redactions, 10, func(m effect.Modifier) string { return string(m.ID) }))
	}
	return err
}

// SourceFrame is a frame of an asset that can be seen in a saved still. It lets a later redaction reach the still.
type SourceFrame struct {
	Asset id.Asset `json:"asset"`
	// Frame is on the stream's own clock, which no interpretation changes.
	Frame Frame `json:"frame"`
	// Whole says that the still is just that frame, and Orientation then takes the asset's stored picture to the still's.
	Whole       bool        `json:"whole,omitempty"`
	Orientation Orientation `json:"orientation,omitzero"`
	// Redactions are those that were drawn into the still, as they lie on the asset's stored picture.
	Redactions effect.Stack `json:"hidden,omitempty"`
}

// Assets finds assets by their ids.
type Assets interface {
	Get(id.Asset) (Asset, bool)
}

// SourceFrames returns what a still would show if it were made from a frame of the asset now.
// That includes what the asset is itself a still of.
func (a Asset) SourceFrames(frame Frame, whole bool, assets Assets) []SourceFrame {
	all := append([]SourceFrame{{Asset: a.ID, Frame: frame.shifted(a.Media.Picture.Zero), Whole: true}}, a.savedFrom()...)
	for i, from := range all {
		all[i].Whole = whole && from.Whole
		all[i].Orientation = from.Orientation.then(a.Media.Picture.Orientation)
		all[i].Redactions = slices.Concat(from.Redactions, from.missingRedactions(assets).Canonical())
	}
	return all
}

// savedFrom lists the frames that a saved still shows.
func (a Asset) savedFrom() []SourceFrame { return cmp.Or(a.Provenance, &Provenance{}).SourceFrames }

// missingRedactions returns the redactions that the frame has now and the still lacks, as they lie on the asset's stored picture.
func (s SourceFrame) missingRedactions(assets Assets) effect.Stack {
	asset, _ := assets.Get(s.Asset)
	picture := asset.Media.Picture
	if picture == nil {
		return nil
	}
	frame := s.Frame.shifted(-picture.Zero)
	active := asset.Modifiers.Redactions().Keep(func(m effect.Modifier) bool { return frame.overlaps(m.ActiveSpan()) })
	time := frame.KeyframeTime(active, asset.Media.Duration)
	return active.Map(func(m effect.Modifier) effect.Modifier {
		m.Span = nil
		frozen := picture.Orientation.inverse().transformStatic(m.FrozenAt(time))
		frozen.ID = m.ID
		return frozen
	}).Keep(func(m effect.Modifier) bool { return !slices.ContainsFunc(s.Redactions, m.Within) })
}

// Redacted returns the asset with, if it is a saved still, the redactions that its frame has been given since.
// It is an error if there is no telling where in the still they belong.
func (a Asset) Redacted(assets Assets) (Asset, error) {
	for _, from := range a.savedFrom() {
		missing := from.missingRedactions(assets)
		if len(missing) == 0 || a.Media.Picture == nil {
			continue
		}
		if shot := a.Provenance.Shot; shot != "" {
			return a, fault.Hint{Remedy: fault.RenderShotAgain, Subject: string(shot)}.New(fault.InUse,
				"%s was rendered before %s hid a part of %s, which is on its set", a.ID, missing[0].ID, from.Asset)
		}
		if !from.Whole {
			return a, fault.Hint{Remedy: fault.SaveStillAgain}.New(fault.InUse,
				"%s is a still that was saved before %s hid a part of %s, and may show that part", a.ID, missing[0].ID, from.Asset)
		}
		a.Modifiers = slices.Concat(missing.Map(from.Orientation.then(a.Media.Picture.Orientation).transformStatic), a.Modifiers)
	}
	return a, nil
}
