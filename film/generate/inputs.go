package generate

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"strings"

	"caskfilm/canvas"
	"caskfilm/engine/jobs"
	"caskfilm/export/preset"
	"caskfilm/film"
	"caskfilm/film/assets"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/film/filmapp"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// PictureRef is the id of an asset, or of a card that stands for its picture.
type PictureRef string

// input is a picture or a video for a model. What is sent is rendered from it, so it is upright, has its redactions, and has no metadata.
type input struct {
	generation.Input
	asset library.Asset
	// span is the part of a video that is meant.
	span mediatime.Range
}

// at returns the frame that stands for a video. The shot that starts from one carries on from its end.
func (in input) at() mediatime.Ticks {
	if in.asset.Media.Kind == library.Video && in.Role == generation.FirstFrame {
		return in.lastFrame()
	}
	return in.span.Start
}

func (in input) lastFrame() mediatime.Ticks {
	return max(in.span.End-in.asset.Media.Picture.Rate.Frame(), in.span.Start)
}

func ratioOf(size image.Point) float64 { return float64(size.X) / float64(size.Y) }

// findInputs finds the pictures that a call names, or else those of its card.
func findInputs(v edit.View, kind generation.Kind, args StartArgs, card canvas.Card) (inputs []input, err error) {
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
	for _, role := range generation.Roles {
		for _, name := range named[role] {
			if name == "" {
				continue
			}
			in, err := findInput(v, role, name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", role, err)
			}
			inputs = append(inputs, in)
		}
	}
	return inputs, nil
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

func findInput(v edit.View, role generation.Role, name PictureRef) (in input, err error) {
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
	if in.asset, err = v.FindPicture(asset); err != nil {
		return in, err
	}
	in.Role = role
	if in.asset.Media.Kind == library.Video {
		whole := mediatime.Span(0, in.asset.Media.Duration)
		in.span = mediatime.Span(card.In, cmp.Or(card.Duration, whole.End)).Intersect(whole)
		if in.span.Empty() {
			in.span = whole
		}
	} else if role == generation.Guide {
		return in, fault.Invalid("%s is a still, and a guide is a video", asset)
	}
	in.Content, err = inputContent(v, in)
	return in, err
}

// inputContent stands for all that decides an input's pixels, as its files are now.
func inputContent(v edit.View, in input) (cache.Key, error) {
	seen, err := in.asset.Redacted(v.Assets)
	if err != nil {
		return "", filmapp.Remedies.Explain(err)
	}
	if err := library.IndexRedacted(v.Assets.Values()).Check(seen, seen.Identity()); err != nil {
		return "", filmapp.Remedies.Explain(err)
	}
	var files []cache.Key
	for _, name := range append(seen.Modifiers.LUTs(), seen.ID) {
		asset, _ := v.Assets.Get(name)
		path, presence := asset.Find(v.Dir)
		if presence == library.Missing {
			return "", compile.ErrOffline(asset)
		}
		if presence == library.Changed {
			return "", errChanged(asset)
		}
		files = append(files, library.KeyOf(path))
	}
	return cache.KeyOf(files, seen.Interpretation, seen.Modifiers, in.span), nil
}

func errChanged(asset library.Asset) error {
	return fault.New(fault.BadMedia, "the file of %s (%s) has changed; library_import it again, and look at it before it is sent anywhere", asset.ID, asset.Name)
}

// renderInputs makes an order's files, and makes sure that they are of what was quoted.
func renderInputs(ctx context.Context, c edit.Call, p plan, claim *order.Claim) error {
	for i, in := range p.inputs {
		render := renderStill
		if in.Role == generation.Guide {
			render = renderGuide
		}
		if err := render(ctx, c, p, in, claim.InputPath(i)); err != nil {
			return err
		}
		now, err := inputContent(p.view, in)
		if err != nil {
			return err
		}
		if now != in.Content {
			return errChanged(in.asset)
		}
	}
	return nil
}

func renderStill(ctx context.Context, c edit.Call, p plan, in input, path string) error {
	const maxSide = 2048
	size := edit.DisplaySize(in.asset)
	if max(size.X, size.Y) > maxSide {
		size = draw.Fit(size, image.Pt(maxSide, maxSide))
	}
	size = edit.EvenFrameSize(size)
	looks, err := c.RenderAssetFrames(ctx, p.view, []compile.FrameRef{{Asset: in.asset, At: in.at()}}, size, edit.WholeView(size, size))
	still, err := assets.Captured(looks, err, "", library.Provenance{})
	if err != nil {
		return err
	}
	return atomicfile.Write(path, 0o600, func(file io.Writer) error { return edit.EncodeJPEG(file, still.Image) })
}

// renderGuide exports a video silent, in the model's format and exactly as long as the request. One that is too short holds its last frame.
func renderGuide(ctx context.Context, c edit.Call, p plan, in input, path string) error {
	format, shape := p.task.Model.Guide, edit.DisplaySize(in.asset)
	rate := mediatime.PerSecond(format.FPS)
	size := edit.EvenFrameSize(shape.Mul(format.ShorterSide).Div(min(shape.X, shape.Y)))
	guide := timeline.Timeline{Format: mediatime.Format{Width: size.X, Height: size.Y, Rate: rate}}
	length := p.task.Request.Length.Ticks().Round(rate.Frame())
	moving := min(in.span.Length().Floor(rate.Frame()), length)
	state, err := film.Format.Assemble(id.Counters{}, func(draft *film.State) error {
		for asset := range p.view.Assets.Values() {
			draft.Assets.Put(asset.ID, asset)
		}
		guide.ID = id.Next[id.Timeline](draft.IDs)
		draft.Timelines.All.Put(guide.ID, guide)
		track, err := draft.Timelines.AddTrack(guide.ID, timeline.Video, "")
		if err != nil {
			return err
		}
		if moving > 0 {
			draft.Timelines.Add(timeline.Clip{Track: track, Asset: in.asset.ID, In: in.span.Start, Length: moving, Muted: true}, 0)
		}
		if moving < length {
			freeze := timeline.Clip{Track: track, Asset: in.asset.ID, FreezeAt: new(in.lastFrame()), Length: length - moving}
			draft.Timelines.Add(freeze, moving)
		}
		return nil
	})
	if err != nil {
		return err
	}
	subject := compile.Subject{State: state, Dir: p.view.Dir, Timeline: guide}
	request, err := compile.NewRequest(subject, mediatime.Span(0, length), preset.Encoding{})
	if err != nil {
		return err
	}
	request.Path = path
	request.Preset.CopyLimit = 0 // every frame is drawn anew
	_, err = c.Renderer.Export(ctx, request, func(jobs.Progress) {})
	return err
}
