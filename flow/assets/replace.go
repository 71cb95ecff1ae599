package assets

import (
	"context"
	"fmt"
	"path/filepath"

	"caskfilm/common/imports"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Replace gives an asset another file, wherever it is used. If that has the same contents, it is only where the asset now is.
func Replace(ctx context.Context, c edit.Call, name id.Asset, paths []string) (Imported, error) {
	v, err := c.WritableView(ctx)
	if err != nil {
		return Imported{}, err
	}
	asset, err := v.Assets.Find(name)
	if err != nil {
		return Imported{}, err
	}
	if len(paths) != 1 {
		return Imported{}, fault.Invalid("replace takes one file in paths, not %d", len(paths))
	}
	file, _, err := ProbeFile(ctx, c, paths[0])
	if err != nil {
		return Imported{}, err
	}
	if _, err := file.Holds(ctx, asset, c.MaxWait); err != nil {
		return Imported{}, err
	}
	c.Expected = v.Dir
	report, err := c.Edit(ctx, func(e *edit.Edit) error {
		asset, err := e.Assets.Find(name)
		if err != nil {
			return err
		}
		e.Report.IDs = []string{string(name)}
		if asset.Matches(file.Fingerprint) {
			asset.Media = file.Media
			e.Assets.Put(name, asset.Relinked(file.Path, file.Fingerprint, e.Dir))
			return nil
		}
		for _, note := range file.Notes {
			e.Warn("%s: %s.", filepath.Base(file.Path), note)
		}
		return swap(e, asset, file)
	})
	return Imported{Report: report}, err
}

// swap gives an asset other contents, and forgets what was known of the old ones. If they do not fit its uses, it changes nothing.
func swap(e *edit.Edit, asset library.Asset, file imports.File) error {
	if err := checkFits(e.View, asset, file.Media); err != nil {
		return fmt.Errorf("%s cannot take the place of %s: %w", file.Path, asset.ID, err)
	}
	asset = file.ApplyTo(asset, e.Dir)
	asset.Name, asset.Tags = filepath.Base(file.Path), nil
	e.Assets.Put(asset.ID, asset)
	forgetTake(e, asset.ID)
	composition := e.Composition()
	for sound := range e.Sounds.Values() {
		if sound.Asset != asset.ID {
			continue
		}
		if sound.Gain != 0 {
			e.Warn("%s keeps its gain of %g dB; audio_set with target_lufs levels the new sound.", sound.ID, sound.Gain)
		}
		if composition.Tempo.Sound == sound.ID {
			composition.Tempo.Sound = ""
			e.SetComposition(composition)
			e.Warn("The beats are still those of the old music; audio_set_tempo takes them from the new.")
		}
	}
	return nil
}

// checkFits refuses media that lacks what an asset's users need.
func checkFits(v edit.View, asset library.Asset, media library.Media) error {
	for _, user := range v.UsersOf(asset.ID) {
		sound, isSound := v.Sounds.Get(id.Sound(user))
		switch {
		case isSound:
			if err := flow.CheckSound(sound, media); err != nil {
				return fmt.Errorf("for %s, %w", user, err)
			}
		case asset.Media.Kind == library.Font && media.Kind != library.Font:
			return fault.Invalid("%s needs a font, and this is of the kind %s", user, media.Kind)
		case asset.Media.Picture != nil && media.Picture == nil:
			return fault.Invalid("%s needs an image or a video, and this is of the kind %s", user, media.Kind)
		}
	}
	return nil
}
