package tracking

import (
	"context"
	"maps"
	"reflect"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/shake"
	"caskfilm/media/effect"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// steadied is a clip or an asset, and the footage that it shows.
type steadied struct {
	owner string
	asset id.Asset
	span  mediatime.Range
}

func clipToSteady(ctx context.Context, a edit.Analysis, clip timeline.Clip) (steadied, error) {
	_, err := videoIn(ctx, a, clip)
	return steadied{owner: string(clip.ID), asset: clip.Asset, span: played(clip)}, err
}

func assetToSteady(ctx context.Context, a edit.Analysis, name id.Asset) (steadied, error) {
	source, err := videoOf(ctx, a, name)
	if err != nil {
		return steadied{}, err
	}
	return steadied{owner: string(name), asset: name, span: mediatime.Range{End: source.Media.Duration}}, nil
}

// planSteadying measures for a stabilise on each of some owners. Its zoom is for all that the owner shows, unless parameters say otherwise.
// It returns an edit that puts such a modifier on each, followed by what completes them.
func planSteadying(
	ctx context.Context, a edit.Analysis, owners []steadied, like effect.Modifier, given effect.Values, put change,
) (change, error) {
	assets, steps := map[id.Asset]library.Asset{}, []change{put}
	for i, o := range owners {
		params := effect.SteadyingSpan(o.span)
		maps.Copy(params, given)
		m, err := like.With(params)
		if err != nil {
			return nil, err
		}
		asset, measured := assets[o.asset]
		if !measured {
			asset, _ = a.Assets.Get(o.asset)
		}
		source, err := videoOf(ctx, a, o.asset)
		if err != nil {
			return nil, err
		}
		run := a.Part(float64(i)/float64(len(owners)), float64(i+1)/float64(len(owners)))
		if asset.Shake, err = shake.Measure(ctx, run, asset, source, m.Steadying().Span); err != nil {
			return nil, err
		}
		path, err := shake.Path(asset, source, m)
		if err != nil {
			return nil, err
		}
		if path == nil {
			return nil, fault.New(fault.OutOfRange, "from and to hold nothing of %s, which lasts %s", o.asset, source.Media.Duration)
		}
		assets[o.asset] = asset
		zoom, limited := path.Zoom, path.Limited
		steps = append(steps, func(e *edit.Edit) error {
			reportZoom(e, o.owner, zoom, limited)
			return o.complete(e, m, asset.Shake)
		})
	}
	return func(e *edit.Edit) error {
		for _, step := range steps {
			if err := step(e); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func reportZoom(e *edit.Edit, owner string, zoom float64, limited bool) {
	const maxNotes = 10
	if limited {
		e.Warn("%s moves more than a zoom of %.2f can hide, so some motion is left; raise max_zoom, lower smoothing, or split off that part.", owner, zoom)
	} else if len(e.Report.Notes) < maxNotes {
		e.Note("%s is zoomed by %.3f to hide its edges.", owner, zoom)
	}
}

// complete stores the shake, and gives the owner's stabilise its parameters. Only its latest stays, since footage is steadied once.
func (o steadied) complete(e *edit.Edit, m effect.Modifier, measured *library.Shake) error {
	asset, _ := e.Assets.Get(o.asset)
	if !reflect.DeepEqual(asset.Shake, measured) {
		asset.Shake = measured
		e.Assets.Put(asset.ID, asset)
	}
	owner := e.AssetOwner(asset)
	if clip, ok := e.Timelines.Clip(id.Clip(o.owner)); ok {
		owner = e.ClipOwner(clip)
	}
	steadying, _ := owner.Modifiers.Split(effect.Stabilise)
	latest := steadying[len(steadying)-1]
	latest.Params = m.Params
	if err := latest.Check(); err != nil {
		return err
	}
	stack := owner.Modifiers.Keep(func(other effect.Modifier) bool { return other.Kind != effect.Stabilise || other.ID == latest.ID })
	stack[stack.Index(latest.ID)] = latest
	return owner.Save(stack)
}
