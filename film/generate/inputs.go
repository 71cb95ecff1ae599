package generate

import (
	"cmp"
	"context"
	"strings"

	"caskfilm/canvas"
	"caskfilm/common/orders"
	"caskfilm/engine/jobs"
	"caskfilm/export/preset"
	"caskfilm/film"
	"caskfilm/film/assets"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/generation"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// PictureRef is the id of an asset, or of a card that stands for its picture.
type PictureRef string

// findInputs finds the pictures that a call names, or else those of its card.
func findInputs(v edit.View, kind generation.Kind, args StartArgs, card canvas.Card) ([]orders.Input, error) {
	if args.References == nil && args.VideoArg == (VideoArg{}) {
		args.References, args.VideoArg = sourcesOf(v, card, kind)
	}
	if len(args.References) > canvas.MaxReferences {
		return nil, fault.New(fault.OutOfRange, "there can be at most %d references", canvas.MaxReferences)
	}
	named := map[generation.Role][]PictureRef{
		generation.Reference:  args.References,
		generation.FirstFrame: {args.FirstFrame},
		generation.LastFrame:  {args.LastFrame},
		generation.Guide:      {args.Guide},
	}
	return orders.FindInputs(named, func(role generation.Role, name PictureRef) (orders.Input, error) { return findInput(v, role, name) })
}

// sourcesOf returns what a card draws on. For video, a rendered shot is the guide, whether it is the card itself or a reference.
func sourcesOf(v edit.View, card canvas.Card, kind generation.Kind) (references []PictureRef, a VideoArg) {
	if kind != generation.Image && kind != generation.Video {
		return nil, a
	}
	guides := func(card canvas.Card) bool {
		render, _ := v.Assets.Get(card.Asset)
		if kind != generation.Video || a.Guide != "" || card.Kind != canvas.Shot || render.Media.Kind != library.Video {
			return false
		}
		a.Guide = PictureRef(card.ID)
		return true
	}
	guides(card)
	for _, name := range card.References {
		if reference, _ := v.Canvas.Cards.Get(name); !guides(reference) {
			references = append(references, PictureRef(name))
		}
	}
	if kind == generation.Video {
		a.FirstFrame, a.LastFrame = PictureRef(card.FirstFrame), PictureRef(card.LastFrame)
	}
	return references, a
}

func findInput(v edit.View, role generation.Role, name PictureRef) (in orders.Input, err error) {
	asset, card := id.Asset(name), canvas.Card{}
	if strings.HasPrefix(string(name), card.ID.Kind()) {
		if card, err = v.Canvas.Cards.Find(id.Card(name)); err != nil {
			return in, err
		}
		asset = v.Canvas.ActiveAssets(card, v.Extent).Picture
		if role == generation.Guide && card.Kind == canvas.Shot {
			asset = cmp.Or(card.Asset, asset) // and not a take that was made from it
		}
		if own, _ := v.Extent(card.Asset); own.Sound && !own.Picture { // its range is that of its sound
			card.In = 0
		}
		if asset == "" {
			return in, fault.Invalid("%s has no picture yet; give it a take first, or name other pictures in this call", name)
		}
	}
	if in.Asset, err = v.FindPicture(asset); err != nil {
		return in, err
	}
	if in.Asset.Media.Kind == library.Video {
		whole := mediatime.Span(0, in.Asset.Media.Duration)
		in.Span = mediatime.Span(card.In, cmp.Or(card.Duration, whole.End)).Intersect(whole)
		if in.Span.Empty() {
			in.Span = whole
		}
	} else if role == generation.Guide {
		return in, fault.Invalid("%s is a still, and a guide is a video", asset)
	}
	return picturesOf(v).Input(role, in.Asset, in.Span)
}

func picturesOf(v edit.View) orders.Pictures {
	return orders.Pictures{Library: v.Library(), Remedies: filmapp.Remedies, ErrOffline: compile.ErrOffline}
}

func renderStill(ctx context.Context, c edit.Call, v edit.View, in orders.Input, path string) error {
	size := edit.EvenFrameSize(in.StillSize())
	looks, err := c.RenderAssetFrames(ctx, v, []compile.FrameRef{{Asset: in.Asset, At: in.At()}}, size, edit.WholeView(size, size))
	still, err := assets.Captured(looks, err, "", library.Provenance{})
	if err != nil {
		return err
	}
	return orders.WriteStill(path, still.Image)
}

// renderGuide exports a video silent, in the model's format and exactly as long as the request. One that is too short holds its last frame.
func renderGuide(ctx context.Context, c edit.Call, v edit.View, task generation.Task, in orders.Input, path string) error {
	format, shape := task.Model.Guide, edit.DisplaySize(in.Asset)
	rate := mediatime.PerSecond(format.FPS)
	size := edit.EvenFrameSize(shape.Mul(format.ShorterSide).Div(min(shape.X, shape.Y)))
	guide := timeline.Timeline{Format: mediatime.Format{Width: size.X, Height: size.Y, Rate: rate}}
	length := task.Request.Length.Ticks().Round(rate.Frame())
	moving := min(in.Span.Length().Floor(rate.Frame()), length)
	state, err := film.Format.Assemble(id.Counters{}, func(draft *film.State) error {
		for asset := range v.Assets.Values() {
			draft.Assets.Put(asset.ID, asset)
		}
		guide.ID = id.Next[id.Timeline](draft.IDs)
		draft.Timelines.All.Put(guide.ID, guide)
		track, err := draft.Timelines.AddTrack(guide.ID, timeline.Video, "")
		if err != nil {
			return err
		}
		if moving > 0 {
			draft.Timelines.Add(timeline.Clip{Track: track, Asset: in.Asset.ID, In: in.Span.Start, Length: moving, Muted: true}, 0)
		}
		if moving < length {
			freeze := timeline.Clip{Track: track, Asset: in.Asset.ID, FreezeAt: new(in.LastFrame()), Length: length - moving}
			draft.Timelines.Add(freeze, moving)
		}
		return nil
	})
	if err != nil {
		return err
	}
	subject := compile.Subject{State: state, Dir: v.Dir, Timeline: guide}
	request, err := compile.NewRequest(subject, mediatime.Span(0, length), preset.Encoding{})
	if err != nil {
		return err
	}
	request.Path = path
	request.Preset.CopyLimit = 0 // every frame is drawn anew
	_, err = c.Renderer.Export(ctx, request, func(jobs.Progress) {})
	return err
}
