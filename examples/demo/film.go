package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"caskfilm/examples/agent"
	"caskfilm/export"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/film/transcripts"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/mcp/client"
	"caskfilm/media/mediatime"
)

// story is the words of a film.
type story struct {
	title, subtitle, closing string
	// scenes are known by the names of their files, without endings. A scene's narration is the sound file of the same name.
	scenes map[string]scene
}

type scene struct{ label, narration string }

const (
	maxShots   = 8
	second     = edit.Seconds(mediatime.Second)
	shotLength = 4 * second
	amber      = "#fca311"
)

func makeFilm(ctx context.Context, a *agent.Agent, script story, media, out string) error {
	project := filepath.Join(out, "Demo.cask")
	wide := filepath.Join(out, "demo.mp4")
	upright := filepath.Join(out, "demo-vertical.mp4")
	if err := os.RemoveAll(project); err != nil {
		return err
	}
	fmt.Println("Editing through the bridge")
	a.Edit(ctx, "project_create", client.Args{"name": "Demo", "path": project, "width": 1280, "height": 720, "fps": 30})
	for _, refused := range agent.Ask[assets.Imported](ctx, a, "library_import", client.Args{"paths": []string{media}}).Refused {
		fmt.Println("    left out:", refused.Message)
	}
	var shots, sounds []edit.Asset
	for _, asset := range agent.Ask[assets.Listing](ctx, a, "library_list", client.Args{}).Assets {
		if asset.Kind == library.Audio {
			sounds = append(sounds, asset)
		} else if (asset.Kind == library.Video || asset.Kind == library.Image) && len(shots) < maxShots {
			shots = append(shots, asset)
		}
	}
	if a.Err == nil && len(shots) == 0 {
		return errors.New(media + " has no video and no pictures")
	}
	end := addShots(ctx, a, shots)
	a.Edit(ctx, "title_add", client.Args{
		"text": script.title, "subtitle": script.subtitle, "style": "title", "accent": amber,
		"at": second / 3, "duration": min(3*second, end/2),
	})
	a.Edit(ctx, "title_add", client.Args{
		"text": script.closing, "subtitle": "Cut by an agent with caskfilm", "style": "end_card",
		"background": "#14213d", "accent": amber, "at": end,
	})
	addSound(ctx, a, script, sounds)

	exportFilm(ctx, a, "timeline_1", wide)
	version := a.Edit(ctx, "timeline_reframe", client.Args{"aspect": "9:16"})
	if len(agent.Ask[transcripts.CaptionList](ctx, a, "captions_get", client.Args{"timeline_id": version}).Tracks) > 0 {
		a.Edit(ctx, "captions_set_style", client.Args{"timeline_id": version, "preset": "social", "box": "#0b1226dd", "outline": "none"})
	}
	exportFilm(ctx, a, version, upright)
	if a.Err == nil {
		fmt.Printf("Done.\n  the films    %s and %s, each with a contact sheet\n  the project  %s (try: bin/caskfilm history %[3]s)\n", wide, upright, project)
	}
	return a.Err
}

// addShots takes the middle of each video, where the camera has usually settled. It returns where they end.
func addShots(ctx context.Context, a *agent.Agent, shots []edit.Asset) (end edit.Seconds) {
	var clips, stills []string
	for _, asset := range shots {
		args := client.Args{"asset_id": asset.ID, "duration": shotLength}
		if spare := max(asset.Duration-shotLength, asset.Duration/4); asset.Kind == library.Video {
			args = client.Args{"asset_id": asset.ID, "in": spare / 2, "out": asset.Duration - spare/2}
		}
		added := agent.Ask[edit.Report](ctx, a, "clip_add", args)
		clips = append(clips, added.ID)
		if asset.Kind == library.Image {
			stills = append(stills, added.ID)
		}
		end = edit.Seconds(added.Duration.Or(0))
	}
	a.Edit(ctx, "clip_set_fit", client.Args{"clip_ids": clips, "fit": "blur"})
	a.Edit(ctx, "clip_set_fades", client.Args{"clip_id": clips[0], "fade_in": min(second/2, end/edit.Seconds(4*len(clips)))})
	if len(clips) > 1 && a.Err == nil {
		a.Edit(ctx, "transition_set", client.Args{"clip_ids": clips, "kind": "dissolve", "duration": 0.6, "slip": true})
		if a.Err != nil {
			fmt.Println("    left as cuts:", a.Err)
			a.Err = nil
		}
	}
	if stills != nil {
		a.Edit(ctx, "modifier_apply_preset", client.Args{"clip_ids": stills, "preset": "ken_burns"})
	}
	a.Edit(ctx, "modifier_add", client.Args{"track": "V1", "kind": "vignette"})
	return end
}

// addSound lays each narration under its shot, and the first other sound under them all.
func addSound(ctx context.Context, a *agent.Agent, script story, sounds []edit.Asset) {
	var narrated []edit.Asset
	for i, asset := range sounds {
		scene, known := script.scenes[library.Stem(asset.Name)]
		if !known {
			continue
		}
		start := edit.Seconds(i+1) * shotLength // the title has the first shot
		narrated = append(narrated, asset)
		a.Edit(ctx, "clip_add", client.Args{"asset_id": asset.ID, "at": start + second/5})
		if scene.label != "" {
			a.Edit(ctx, "title_add", client.Args{
				"text": scene.label, "style": "label", "position": "top_left", "at": start + second/2, "duration": shotLength - second,
			})
		}
	}
	if i := slices.IndexFunc(sounds, func(asset edit.Asset) bool { return script.scenes[library.Stem(asset.Name)] == scene{} }); i >= 0 {
		track := a.Edit(ctx, "track_add", client.Args{"kind": "music"})
		music := a.Edit(ctx, "clip_add", client.Args{"asset_id": sounds[i].ID, "track": track, "loop": true})
		a.Edit(ctx, "clip_set_gain", client.Args{"clip_id": music, "target_lufs": -20})
		a.Edit(ctx, "track_set_ducking", client.Args{"track": track, "depth_db": 9})
	}
	addCaptions(ctx, a, script, narrated)
}

// addCaptions takes the words' times from a recogniser, and their spelling from the script.
func addCaptions(ctx context.Context, a *agent.Agent, script story, narrated []edit.Asset) {
	for _, asset := range narrated {
		agent.Run[transcripts.Transcription](ctx, a, "clip_transcribe", client.Args{"asset_id": asset.ID, "language": "en"})
		if fault.Is(a.Err, fault.NotFound) {
			fmt.Println("    no captions:", a.Err)
			a.Err = nil
			return
		}
		if lines := agent.Ask[transcripts.Transcript](ctx, a, "transcript_get", client.Args{"asset_id": asset.ID}).Lines; len(lines) == 1 {
			text := script.scenes[library.Stem(asset.Name)].narration
			a.Edit(ctx, "transcript_fix_line", client.Args{"line_id": lines[0].ID, "text": text})
		}
	}
	if narrated != nil {
		a.Edit(ctx, "captions_add", client.Args{"preset": "boxed"})
	}
}

// exportFilm exports a timeline, and saves its contact sheet beside it.
func exportFilm(ctx context.Context, a *agent.Agent, timeline, path string) {
	result := agent.Run[export.Result](ctx, a, "export_start", client.Args{"timeline_id": timeline, "path": path, "overwrite": true})
	if a.Err == nil {
		fmt.Printf("    %d frames in %.1f s: %d copied, %d reused, %d encoded\n",
			result.Frames, result.Elapsed, result.Copied, result.Reused, result.Encoded)
	}
	a.SavePicture(ctx, library.Stem(path)+".jpg", "timeline_render_sheet", client.Args{"timeline_id": timeline, "width": 1400})
}
