package flow

import (
	"fmt"
	"slices"

	"caskfilm/flow/model"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Playback says how a track plays in the composition.
func (s *State) Playback(sound model.Sound) model.Playback {
	asset, _ := s.Assets.Get(sound.Asset)
	return sound.Playback(asset.Media.Duration, s.Composition().Duration)
}

// TakeOf returns the record of an asset, if it was generated.
func (s *State) TakeOf(asset id.Asset) (model.Take, bool) {
	for take := range s.Takes.Values() {
		if take.Asset == asset {
			return take, true
		}
	}
	return model.Take{}, false
}

// settleTempo moves the beats with the track that they follow. If that has been removed, they stay where they were.
func (s *State) settleTempo() {
	composition := s.Composition()
	was := composition.Tempo
	if was.Sound == "" || was.BPM <= 0 || !was.Valid() { // which the check refuses
		return
	}
	if sound, ok := s.Sounds.Get(was.Sound); ok {
		composition.Tempo = was.Following(sound)
	} else {
		composition.Tempo.Sound = ""
	}
	if now := composition.Tempo; now.Sound != was.Sound || now.Offset != was.Offset || now.First != was.First {
		s.SetComposition(composition)
	}
}

func (s *State) checkSounds() error {
	if count := s.Sounds.Len(); count > model.MaxSounds {
		return fault.New(fault.OutOfRange, "that would make %d sound tracks; the limit is %d", count, model.MaxSounds)
	}
	if !s.Composition().Tempo.Valid() {
		return fault.Invalid("a tempo needs beats_per_bar, and one that follows a track needs its beats: at most %d, in order", model.MaxBeats)
	}
	names := s.Sounds.Touched()
	if len(s.Assets.Touched()) > 0 {
		names = slices.Collect(s.Sounds.Keys())
	}
	for _, name := range names {
		sound, exists := s.Sounds.Get(name)
		if asset, found := s.Assets.Get(sound.Asset); exists && found {
			if err := CheckSound(sound, asset.Media); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

// CheckSound refuses a track that would play nothing of a file.
func CheckSound(sound model.Sound, media library.Media) error {
	switch {
	case !slices.Contains(model.Roles, sound.Role):
		return fault.Unknown("role", sound.Role, slices.Values(model.Roles))
	case media.Sound == nil:
		return fault.Invalid("its file is of the kind %s, and has no sound", media.Kind)
	case sound.SourceRange(media.Duration).Empty():
		return fault.New(fault.OutOfRange, "in is %v; it must be before out, and before the file's end at %v", sound.In, media.Duration)
	}
	return nil
}
