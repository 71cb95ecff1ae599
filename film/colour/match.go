package colour

import (
	"context"
	"crypto/sha256"
	"reflect"

	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/colourspace"
	"caskfilm/media/effect"
	"caskfilm/media/grading"
)

// matchCorrector aims at a clip as the film shows it.
func matchCorrector(ctx context.Context, a edit.Analysis, name id.Clip) (corrector, error) {
	clip, _, err := a.FindClip(name)
	if err != nil {
		return nil, err
	}
	if !isFootage(a.View, clip) {
		return nil, fault.Invalid("the reference must show footage, and %s is a title, a shape or only sound", name)
	}
	reference := clipTarget(a.View, clip)
	referenceFrames, err := reference.frames(ctx, a)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, t target) (correction, error) {
		reference := reference
		if t.IsAsset {
			if t.asset.ID == clip.Asset {
				return correction{}, fault.Invalid("%s plays %s, and would change with it; match the other clips instead", name, t.Name)
			}
			reference.track = nil // the asset's clips will have their tracks' looks too
		}
		own, wanted := grading.Shot{}, grading.Shot{Frames: referenceFrames}
		var err error
		if own.Frames, err = t.frames(ctx, a); err != nil {
			return correction{}, err
		}
		if !reflect.DeepEqual(t.look(), reference.look()) {
			if own.Look, err = lookOf(ctx, a, t.look()); err != nil {
				return correction{}, err
			}
			if wanted.Look, err = lookOf(ctx, a, reference.look()); err != nil {
				return correction{}, err
			}
		}
		return cache.Memo(a.Cache, cache.KeyOf("match", grading.Version, digest(own), digest(wanted)), func() (correction, error) {
			grade, basis := grading.Match(own, wanted)
			return correction{Grade: grade, Basis: basis}, nil
		})
	}, nil
}

func lookOf(ctx context.Context, a edit.Analysis, grades effect.Stack) (grading.Look, error) {
	if len(grades) == 0 {
		return nil, nil
	}
	return a.Call.Renderer.Grade(ctx, compile.Subject{State: a.State, Dir: a.Dir}, grades)
}

// digest names a shot by its pixels, and by what its look does to a lattice of colours.
func digest(shot grading.Shot) cache.Key {
	const points = 9
	var frames [][sha256.Size]byte
	for _, frame := range shot.Frames {
		frames = append(frames, sha256.Sum256(frame.Pix))
	}
	var lattice []colourspace.Colour
	for i := 0; i < points*points*points && shot.Look != nil; i++ {
		c := colourspace.Colour{R: float32(i % points), G: float32(i / points % points), B: float32(i / points / points)}
		lattice = append(lattice, shot.Look(c.Times(1.0/(points-1))))
	}
	return cache.KeyOf(frames, lattice)
}
