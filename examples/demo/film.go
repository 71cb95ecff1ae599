package main

import (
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

func (a *agent) makeFilm(told story, media, out string) error {
	project, wide, upright := filepath.Join(out, "Demo.cask"), filepath.Join(out, "demo.mp4"), filepath.Join(out, "demo-vertical.mp4")
	if err := os.RemoveAll(project); err != nil {
		return err
	}
	fmt.Println("Editing through the bridge")
	a.edit("project_create", client.Args{"name": "Demo", "path": project, "width": 1280, "height": 720, "fps": 30})
	for _, refused := range ask[assets.Imported](a, "library_import", client.Args{"paths": []string{media}}).Refused {
		fmt.Println("    left out:", refused.Message)
	}
	var shots, sounds []edit.Asset
	for _, asset := range ask[assets.Listing](a, "library_list", client.Args{}).Assets {
		if asset.Kind == library.Audio {
			sounds = append(sounds, asset)
		} else if (asset.Kind == library.Video || asset.Kind == library.Image) && len(shots) < maxShots {
			shots = append(shots, asset)
		}
	}
	if a.err == nil && len(shots) == 0 {
		return errors.New(media + " has no video and no pictures")
	}
	end := a.addShots(shots)
	a.edit("title_add", client.Args{"text": told.title, "subtitle": told.subtitle, "style": "title", "accent": amber, "at": second / 3, "duration": min(3*second, end/2)})
	a.edit("title_add", client.Args{"text": told.closing, "subtitle": "Cut by an agent with caskfilm", "style": "end_card", "background": "#14213d", "accent": amber, "at": end})
	a.addSound(told, sounds)

	a.export("timeline_1", wide)
	version := a.edit("timeline_reframe", client.Args{"aspect": "9:16"}).ID
	if len(ask[transcripts.CaptionList](a, "captions_get", client.Args{"timeline_id": version}).Tracks) > 0 {
		a.edit("captions_set_style", client.Args{"timeline_id": version, "preset": "social", "box": "#0b1226dd", "outline": "none"})
	}
	a.export(version, upright)
	if a.err == nil {
		fmt.Printf("Done.\n  the films    %s and %s, each with a contact sheet\n  the project  %s (try: bin/caskfilm history %[3]s)\n", wide, upright, project)
	}
	return a.err
}

// addShots takes the middle of each video, where the camera has usually settled. It returns where they end.
func (a *agent) addShots(shots []edit.Asset) (end edit.Seconds) {
	var clips, stills []string
	for _, asset := range shots {
		args := client.Args{"asset_id": asset.ID, "duration": shotLength}
		if spare := max(asset.Duration-shotLength, asset.Duration/4); asset.Kind == library.Video {
			args = client.Args{"asset_id": asset.ID, "in": spare / 2, "out": asset.Duration - spare/2}
		}
		added := a.edit("clip_add", args)
		if clips = append(clips, added.ID); asset.Kind == library.Image {
			stills = append(stills, added.ID)
		}
		end = edit.Seconds(added.Duration.Or(0))
	}
	a.edit("clip_set_fit", client.Args{"clip_ids": clips, "fit": "blur"})
	a.edit("clip_set_fades", client.Args{"clip_id": clips[0], "fade_in": min(second/2, end/edit.Seconds(4*len(clips)))})
	if len(clips) > 1 && a.err == nil {
		if a.edit("transition_set", client.Args{"clip_ids": clips, "kind": "dissolve", "duration": 0.6, "slip": true}); a.err != nil {
			fmt.Println("    left as cuts:", a.err)
			a.err = nil
		}
	}
	if stills != nil {
		a.edit("modifier_apply_preset", client.Args{"clip_ids": stills, "preset": "ken_burns"})
	}
	a.edit("modifier_add", client.Args{"track": "V1", "kind": "vignette"})
	return end
}

// addSound lays each narration under its shot, and the first other sound under them all.
func (a *agent) addSound(told story, sounds []edit.Asset) {
	var narrated []edit.Asset
	for i, asset := range sounds {
		scene, known := told.scenes[library.Stem(asset.Name)]
		if !known {
			continue
		}
		start := edit.Seconds(i+1) * shotLength // the title has the first shot
		narrated = append(narrated, asset)
		a.edit("clip_add", client.Args{"asset_id": asset.ID, "at": start + second/5})
		if scene.label != "" {
			a.edit("title_add", client.Args{"text": scene.label, "style": "label", "position": "top_left", "at": start + second/2, "duration": shotLength - second})
		}
	}
	if i := slices.IndexFunc(sounds, func(asset edit.Asset) bool { return told.scenes[library.Stem(asset.Name)] == scene{} }); i >= 0 {
		track := a.edit("track_add", client.Args{"kind": "music"}).ID
		music := a.edit("clip_add", client.Args{"asset_id": sounds[i].ID, "track": track, "loop": true}).ID
		a.edit("clip_set_gain", client.Args{"clip_id": music, "target_lufs": -20})
		a.edit("track_set_ducking", client.Args{"track": track, "depth_db": 9})
	}
	a.addCaptions(told, narrated)
}

// addCaptions takes the words' times from a recogniser, and their spelling from the script.
func (a *agent) addCaptions(told story, narrated []edit.Asset) {
	for _, asset := range narrated {
		if run[transcripts.Transcription](a, "clip_transcribe", client.Args{"asset_id": asset.ID, "language": "en"}); fault.Is(a.err, fault.NotFound) {
			fmt.Println("    no captions:", a.err)
			a.err = nil
			return
		}
		if lines := ask[transcripts.Transcript](a, "transcript_get", client.Args{"asset_id": asset.ID}).Lines; len(lines) == 1 {
			a.edit("transcript_fix_line", client.Args{"line_id": lines[0].ID, "text": told.scenes[library.Stem(asset.Name)].narration})
		}
	}
	if narrated != nil {
		a.edit("captions_add", client.Args{"preset": "boxed"})
	}
}
