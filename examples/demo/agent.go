package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"caskfilm/export"
	"caskfilm/internal/drive"
	"caskfilm/internal/editor"
	"caskfilm/internal/mediatime"
	"caskfilm/library"
)

// agent shows each call that it makes. After a failure it makes no more.
type agent struct {
	ctx  context.Context
	call drive.Caller
	err  error
}

func ask[Answer any](a *agent, tool string, args drive.Args) (answer Answer) {
	if a.announce(tool, args) {
		answer, a.err = drive.Ask[Answer](a.ctx, a.call, tool, args)
	}
	return answer
}

func (a *agent) announce(tool string, args drive.Args) (goOn bool) {
	if shown, _ := json.Marshal(args); a.err == nil {
		fmt.Printf("  %-22s %s\n", tool, shown)
	}
	return a.err == nil
}

func (a *agent) edit(tool string, args drive.Args) editor.Report {
	return ask[editor.Report](a, tool, args)
}

const (
	mostShots  = 8
	shotLength = editor.Seconds(3500 * mediatime.Millisecond)
)

func (a *agent) makeFilm(media, out string) error {
	project, film, sheet := filepath.Join(out, "Demo.cask"), filepath.Join(out, "demo.mp4"), filepath.Join(out, "sheet.jpg")
	if err := os.RemoveAll(project); err != nil {
		return err
	}
	fmt.Println("Editing through the bridge")
	a.edit("project_create", drive.Args{"name": "Demo", "path": project})
	for _, refused := range ask[editor.Imported](a, "library_import", drive.Args{"paths": []string{media}}).Refused {
		fmt.Println("    left out:", refused.Message)
	}
	assets := ask[editor.AssetList](a, "library_list", drive.Args{}).Assets
	shots := slices.DeleteFunc(slices.Clone(assets), func(asset editor.Asset) bool { return asset.Kind == library.Audio })
	if a.err == nil && len(shots) == 0 {
		return errors.New(media + " has no video and no pictures")
	}
	for _, asset := range shots[:min(len(shots), mostShots)] {
		a.addShot(asset)
	}
	if i := slices.IndexFunc(assets, func(asset editor.Asset) bool { return asset.Kind == library.Audio }); i >= 0 {
		track := a.edit("track_add", drive.Args{"kind": "music"})
		a.edit("clip_add", drive.Args{"asset_id": assets[i].ID, "track": track.ID})
	}
	a.export(film)

	// A second thought: open on less of the first shot. Only the frames beside the trim are encoded again.
	if first := ask[editor.ClipDetail](a, "clip_get", drive.Args{"clip_id": "clip_1"}); first.Frames > 6 {
		a.edit("clip_ripple_trim", drive.Args{"clip_id": first.ID, "in": first.In + first.Duration/3})
		a.export(film)
	}
	if a.announce("timeline_render_sheet", drive.Args{"width": 1200}) {
		picture, err := drive.Look(a.ctx, a.call, "timeline_render_sheet", drive.Args{"width": 1200})
		a.err = errors.Join(err, os.WriteFile(sheet, picture, 0o666))
	}
	if a.err == nil {
		fmt.Printf("Done.\n  the film       %s\n  contact sheet  %s\n  the project    %s (try: bin/caskfilm history %[3]s)\n", film, sheet, project)
	}
	return a.err
}

// addShot takes the middle of a video, where the camera has usually settled.
func (a *agent) addShot(asset editor.Asset) {
	args := drive.Args{"asset_id": asset.ID}
	if asset.Kind == library.Image {
		args["duration"] = shotLength
	} else if spare := asset.Duration - shotLength; spare > 0 {
		args["in"], args["out"] = spare/2, spare/2+shotLength
	}
	a.edit("clip_add", args)
}

func (a *agent) export(path string) {
	if args := (drive.Args{"path": path, "overwrite": true}); a.announce("export_start", args) {
		var result export.Result
		if result, a.err = drive.Run[export.Result](a.ctx, a.call, "export_start", args); a.err == nil {
			fmt.Printf("    %d frames in %.1f s: %d copied, %d reused, %d encoded\n", result.Frames, result.Took, result.Copied, result.Reused, result.Encoded)
		}
	}
}
