package main

import (
	"context"
	"fmt"
	"image"
	"strings"

	"caskfilm/examples/agent"
	"caskfilm/export"
	"caskfilm/media/ffmpeg"
)

// filmSeconds is how long the film is. Shorter footage is repeated.
const filmSeconds = 20.0

// makeFootage makes some drifting colours, and returns their path.
func makeFootage(ctx context.Context, path string) (string, error) {
	const options = "-y -f lavfi -i gradients=s=1280x720:r=30:d=20:n=3:c0=0x14506e:c1=0x5fa8a0:c2=0xe8d8b0:speed=0.01:seed=1 " +
		"-vf scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -preset veryfast -colorspace bt709"
	_, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: append(strings.Fields(options), ffmpeg.FileURL(path))})
	return path, err
}

// layFootage creates the film, and returns the size of its frame.
func layFootage(ctx context.Context, film *agent.Agent, project, footage string) image.Point {
	type video struct {
		Width, Height int
		Duration      float64
	}
	film.Edit(ctx, "project_create", args{"name": "Report", "path": project})
	film.Edit(ctx, "library_import", args{"paths": []string{footage}})
	shot := agent.Ask[video](ctx, film, "asset_get", args{"asset_id": "asset_1"})
	if film.Err == nil && (shot.Width == 0 || shot.Duration < 1) {
		film.Err = fmt.Errorf("%s is not a video of a second or more", footage)
	}
	for end := 0.0; end < filmSeconds-0.5 && film.Err == nil; end += shot.Duration {
		film.Edit(ctx, "clip_add", args{"asset_id": "asset_1", "out": min(shot.Duration, filmSeconds-end)})
	}
	return image.Pt(shot.Width, shot.Height)
}

// layGraphics uses the one lower third twice, with other words.
func layGraphics(ctx context.Context, film *agent.Agent, lowerThird, chart string) {
	film.Edit(ctx, "library_import", args{"paths": []string{lowerThird, chart}})
	film.Edit(ctx, "track_add", args{"kind": "video"})
	place := func(asset string, at float64, values args) {
		film.Edit(ctx, "clip_add", args{"asset_id": asset, "track": "V2", "at": at, "values": values})
	}
	place("asset_2", 1, args{"name": "Your presenter", "role": "Opens the report"})
	place("asset_3", 8, args{})
	place("asset_2", 14, args{"name": "Their guest", "role": "Same graphic, other values"})
}

// exportFilm writes the film and its contact sheet, and says how much of it had to be encoded.
func exportFilm(ctx context.Context, film *agent.Agent, stem string) {
	result := agent.Run[export.Result](ctx, film, "export_start", args{"path": stem + ".mp4", "overwrite": true})
	if film.Err == nil {
		fmt.Printf("    %s.mp4 has %d frames: %d reused from the export before, %d copied from the footage, %d encoded\n",
			stem, result.Frames, result.Reused, result.Copied, result.Encoded)
	}
	film.SavePicture(ctx, stem+".jpg", "timeline_render_sheet", args{"width": 1400})
}
