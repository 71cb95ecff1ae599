package assets

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"caskfilm/engine/projectdir"
	"caskfilm/engine/session"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// SaveFrameArgs names a frame of a file or of a film.
type SaveFrameArgs struct {
	AssetID id.Asset      `json:"asset_id,omitempty"`
	Time    edit.Seconds  `json:"time,omitempty" doc:"Source seconds in that file."`
	At      *edit.Seconds `json:"at,omitempty" doc:"Instead: timeline seconds, for the film's own frame."`
	edit.TimelineArg
}

// SaveFrame writes a frame at full size into the project's folder, and adds it to the library as a still.
func SaveFrame(ctx context.Context, c edit.Call, args SaveFrameArgs, name string) (edit.Report, error) {
	v, err := c.WritableView(ctx)
	if err != nil {
		return edit.Report{}, err
	}
	if (args.AssetID == "") == (args.At == nil) {
		return edit.Report{}, fault.Invalid("give either asset_id and time, or at")
	}
	c.Expected = v.Dir
	frame, err := capture(ctx, c, v, args)
	if err != nil {
		return edit.Report{}, err
	}
	file := session.FileName(fmt.Sprintf("%.60s at %s", frame.sourceName, frame.Time.Round(mediatime.Millisecond).Decimal())) + ".png"
	path, err := library.Folder(projectdir.Media(v.Dir)).Add(file, func(w io.Writer) error {
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, frame.Image)
	})
	if err != nil {
		return edit.Report{}, err
	}
	var report edit.Report
	source, err := c.Prober.Probe(ctx, path, library.Interpretation{})
	if err == nil {
		report, err = c.Edit(ctx, func(e *edit.Edit) error {
			still := library.Asset{
				ID:          id.Next[id.Asset](e.IDs),
				Name:        cmp.Or(strings.TrimSpace(name), filepath.Base(path)),
				Location:    library.LocationOf(path, e.Dir),
				Fingerprint: source.Fingerprint,
				Media:       source.Media,
				Provenance:  &frame.Provenance,
			}
			e.Assets.Put(still.ID, still)
			e.Report.ID = string(still.ID)
			e.WarnAll(frame.Warnings)
			return nil
		})
	}
	if err != nil {
		os.Remove(path)
	}
	return report, err
}

// capturedFrame is a frame at full size, and what it is a frame of.
type capturedFrame struct {
	Image      *image.RGBA
	sourceName string
	Warnings   []string
	library.Provenance
}

func capture(ctx context.Context, c edit.Call, v edit.View, args SaveFrameArgs) (capturedFrame, error) {
	if args.At == nil {
		return captureFromAsset(ctx, c, v, args)
	}
	subject, at, err := c.FrameAt(args.TimelineArg, *args.At)
	if err != nil {
		return capturedFrame{}, err
	}
	return CaptureFromTimeline(ctx, c, subject, at)
}

func captureFromAsset(ctx context.Context, c edit.Call, v edit.View, args SaveFrameArgs) (capturedFrame, error) {
	ref, err := MomentOf(v, args.AssetID, args.Time)
	if err != nil {
		return capturedFrame{}, err
	}
	size := edit.EvenFrameSize(edit.DisplaySize(ref.Asset))
	looks, err := c.RenderAssetFrames(ctx, v, []compile.FrameRef{ref}, size, edit.WholeView(size, size))
	return Captured(looks, err, library.Stem(ref.Asset.Name), library.Provenance{Asset: ref.Asset.ID, Time: ref.At})
}

// Captured takes the one frame of a render, and refuses it if it has the slate of offline media in it.
func Captured(looks compile.Looks, err error, sourceName string, from library.Provenance) (capturedFrame, error) {
	if err != nil {
		return capturedFrame{}, err
	}
	if len(looks.Offline) > 0 {
		return capturedFrame{}, compile.ErrOffline(looks.Offline...)
	}
	from.SourceFrames = looks.Frames[0].SourceFrames
	return capturedFrame{Image: looks.Frames[0].Image, sourceName: sourceName, Warnings: looks.Warnings, Provenance: from}, nil
}

// CaptureFromTimeline renders a timeline's frame at full size.
func CaptureFromTimeline(ctx context.Context, c edit.Call, subject compile.Subject, at mediatime.Ticks) (capturedFrame, error) {
	looks, err := c.Renderer.Look(ctx, subject, []mediatime.Ticks{at}, edit.WholeView(edit.FrameSize(subject), edit.FrameSize(subject)))
	return Captured(looks, err, subject.Timeline.Name, library.Provenance{Timeline: subject.Timeline.ID, Time: at})
}
