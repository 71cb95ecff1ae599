// Package film is the state of a film project: its tables, and the rules that hold between them.
package film

import (
	"errors"
	"slices"

	"caskfilm/canvas"
	"caskfilm/captions"
	"caskfilm/engine/entity"
	"caskfilm/engine/project"
	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// State is a film project at one revision. A new kind of entity is a table here, named in newState, Draft and Collections.
type State struct {
	project.Base
	Assets    entity.Table[id.Asset, library.Asset]
	Timelines *timeline.Set
	Captions  *captions.Set
	Canvas    *canvas.Set
	Voices    entity.Table[id.Voice, generation.Voice]
	Scenes    *scenes.Set

	// The rest is what one draft has done so far. Remade are the versions that it has made or refreshed.
	settled  bool
	remade   []id.Timeline
	unframed []Unframed
}

func newState(base project.Base) *State {
	return &State{
		Base:      base,
		Assets:    entity.NewTable[id.Asset, library.Asset](),
		Timelines: timeline.NewSet(base.IDs),
		Captions:  captions.NewSet(base.IDs),
		Canvas:    canvas.NewSet(base.IDs),
		Voices:    entity.NewTable[id.Voice, generation.Voice](),
		Scenes:    scenes.NewSet(),
	}
}

// Draft returns a copy to edit, in constant time.
func (s *State) Draft(base project.Base) *State {
	return &State{
		Base:      base,
		Assets:    s.Assets.Draft(),
		Timelines: s.Timelines.Draft(base.IDs),
		Captions:  s.Captions.Draft(base.IDs),
		Canvas:    s.Canvas.Draft(base.IDs),
		Voices:    s.Voices.Draft(),
		Scenes:    s.Scenes.Draft(),
	}
}

// Collections lists the tables.
func (s *State) Collections() []entity.Collection {
	own := []entity.Collection{s.Assets, s.Voices}
	return slices.Concat(own, s.Timelines.Collections(), s.Captions.Collections(), s.Canvas.Collections(), s.Scenes.Collections())
}

// Settle moves captions with the clips, mends what an edit has left loose on the timelines, and carries it all into their versions.
// It does so once, so that an edit may settle its draft early and then frame those.
func (s *State) Settle() (warnings []string, err error) {
	if s.settled {
		return nil, nil
	}
	s.settled = true
	s.Captions.Follow(s.Timelines)
	if warnings, err = s.Timelines.Settle(s.Extent, s.Assets.Touched()); err != nil {
		return nil, err
	}
	return append(warnings, s.settleVersions()...), nil
}

// Check refuses a draft that breaks an invariant.
func (s *State) Check() error {
	if s.Timelines.All.Len() == 0 {
		return errors.New("it has no timeline")
	}
	if err := s.Timelines.Check(s.Extent, s.Assets.Touched()); err != nil {
		return err
	}
	if err := s.Canvas.Check(); err != nil {
		return err
	}
	if err := s.checkLinked(); err != nil {
		return err
	}
	return s.CheckScenes()
}

// checkLinked refuses a redaction on a Flow project, whose picture may change under it at any time.
func (s *State) checkLinked() error {
	for _, name := range s.Assets.Touched() {
		if asset, _ := s.Assets.Get(name); asset.Media.Linked != nil && len(asset.Modifiers.Redactions()) > 0 {
			return fault.Invalid("%s (%s) is a Flow project, whose picture could move out from under a redaction; hide that part in Cask Flow",
				asset.ID, asset.Name)
		}
	}
	return nil
}

// Extent describes an asset to the timeline.
func (s *State) Extent(name id.Asset) (timeline.Extent, bool) {
	asset, ok := s.Assets.Get(name)
	return ExtentOf(asset.Media), ok
}

// ExtentOf describes media to the timeline.
func ExtentOf(media library.Media) timeline.Extent {
	return timeline.Extent{
		Length:  media.Duration,
		Picture: media.Picture != nil,
		Sound:   media.Sound != nil,
		Still:   media.Kind == library.Image,
		Holds:   media.Linked != nil,
	}
}
