package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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

func (a *agent) makeFilm(ctx context.Context, script story, media, out string) error {
	project := filepath.Join(out, "Demo.cask")
	wide := filepath.Join(out, "demo.mp4")
	upright := filepath.Join(out, "demo-vertical.mp4")
	if err := os.RemoveAll(project); err != nil {
		return err
	}
	fmt.Println("Editing through the bridge")
	a.edit(ctx, "project_create", client.Args{"name": "Demo", "path": project, "width": 1280, "height": 720, "fps": 30})
	for _, refused := range ask[assets.Imported](ctx, a, "library_import", client.Args{"paths": []string{media}}).Refused {
		fmt.Println("    left out:", refused.Message)
	}
	var shots, sounds []edit.Asset
	for _, asset := range ask[assets.Listing](ctx, a, "library_list", client.Args{}).Assets {
		if asset.Kind == library.Audio {
			sounds = append(sounds, asset)
		} else if (asset.Kind == library.Video || asset.Kind == library.Image) && len(shots) < maxShots {
			shots = append(shots, asset)
		}
	}
	if a.err == nil && len(shots) == 0 {
		return errors.New(media + " has no video and no pictures")
	}
	end := a.addShots(ctx, shots)
	a.edit(ctx, "title_add", client.Args{
		"text": script.title, "subtitle": script.subtitle, "style": "title", "accent": amber,
		"at": second / 3, "duration": min(3*second, end/2),
	})
	a.edit(ctx, "title_add", client.Args{
		"text": script.closing, "subtitle": "Cut by an agent with caskfilm", "style": "end_card",
		"background": "#14213d", "accent": amber, "at": end,
	})
	a.addSound(ctx, script, sounds)

	a.export(ctx, "timeline_1", wide)
	version := a.edit(ctx, "timeline_reframe", client.Args{"aspect": "9:16"}).ID
	if len(ask[transcripts.CaptionList](ctx, a, "captions_get", client.Args{"timeline_id": version}).Tracks) > 0 {
		a.edit(ctx, "captions_set_style", client.Args{"timeline_id": version, "preset": "social", "box": "#0b1226dd", "outline": "none"})
	}
	a.export(ctx, version, upright)
	if a.err == nil {
		fmt.Printf("Done.\n  the films    %s and %s, each with a contact sheet\n  the project  %s (try: bin/caskfilm history %[3]s)\n", wide, upright, project)
	}
	return a.err
}

// addShots takes the middle of each video, where the camera has usually settled. It returns where they end.
func (a *agent) addShots(ctx context.Context, shots []edit.Asset) (end edit.Seconds) {
	var clips, stills []string
	for _, asset := range shots {
		args := client.Args{"asset_id": asset.ID, "duration": shotLength}
		if spare := max(asset.Duration-shotLength, asset.Duration/4); asset.Kind == library.Video {
			args = client.Args{"asset_id": asset.ID, "in": spare / 2, "out": asset.Duration - spare/2}
		}
		added := a.edit(ctx, "clip_add", args)
		clips = append(clips, added.ID)
		if asset.Kind == library.Image {
			stills = append(stills, added.ID)
		}
		end = edit.Seconds(added.Duration.Or(0))
	}
	a.edit(ctx, "clip_set_fit", client.Args{"clip_ids": clips, "fit": "blur"})
	a.edit(ctx, "clip_set_fades", client.Args{"clip_id": clips[0], "fade_in": min(second/2, end/edit.Seconds(4*len(clips)))})
	if len(clips) > 1 && a.err == nil {
		a.edit(ctx, "transition_set", client.Args{"clip_ids": clips, "kind": "dissolve", "duration": 0.6, "slip": true})
		if a.err != nil {
			fmt.Println("    left as cuts:", a.err)
			a.err = nil
		}
	}
	if stills != nil {
		a.edit(ctx, "modifier_apply_preset", client.Args{"clip_ids": stills, "preset": "ken_burns"})
	}
	a.edit(ctx, "modifier_add", client.Args{"track": "V1", "kind": "vignette"})
	return end
}

// addSound lays each narration under its shot, and the first other sound under them all.
func (a *agent) addSound(ctx context.Context, script story, sounds []edit.Asset) {
	var narrated []edit.Asset
	for i, asset := range sounds {
		scene, known := script.scenes[library.Stem(asset.Name)]
		if !known {
			continue
		}
		start := edit.Seconds(i+1) * shotLength // the title has the first shot
		narrated = append(narrated, asset)
		a.edit(ctx, "clip_add", client.Args{"asset_id": asset.ID, "at": start + second/5})
		if scene.label != "" {
			a.edit(ctx, "title_add", client.Args{
				"text": scene.label, "style": "label", "position": "top_left", "at": start + second/2, "duration": shotLength - second,
			})
		}
	}
	if i := slices.IndexFunc(sounds, func(asset edit.Asset) bool { return script.scenes[library.Stem(asset.Name)] == scene{} }); i >= 0 {
		track := a.edit(ctx, "track_add", client.Args{"kind": "music"}).ID
		music := a.edit(ctx, "clip_add", client.Args{"asset_id": sounds[i].ID, "track": track, "loop": true}).ID
		a.edit(ctx, "clip_set_gain", client.Args{"clip_id": music, "target_lufs": -20})
		a.edit(ctx, "track_set_ducking", client.Args{"track": track, "depth_db": 9})
	}
	a.addCaptions(ctx, script, narrated)
}

// addCaptions takes the words' times from a recogniser, and their spelling from the script.
func (a *agent) addCaptions(ctx context.Context, script story, narrated []edit.Asset) {
	for _, asset := range narrated {
		run[transcripts.Transcription](ctx, a, "clip_transcribe", client.Args{"asset_id": asset.ID, "language": "en"})
		if fault.Is(a.err, fault.NotFound) {
			fmt.Println("    no captions:", a.err)
			a.err = nil
			return
		}
		if lines := ask[transcripts.Transcript](ctx, a, "transcript_get", client.Args{"asset_id": asset.ID}).Lines; len(lines) == 1 {
			text := script.scenes[library.Stem(asset.Name)].narration
			a.edit(ctx, "transcript_fix_line", client.Args{"line_id": lines[0].ID, "text": text})
		}
	}
	if narrated != nil {
		a.edit(ctx, "captions_add", client.Args{"preset": "boxed"})
	}
}
