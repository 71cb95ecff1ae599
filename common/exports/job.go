// Package exports has what every app's exports share above the renderer: the job, the guard on a project's media, and runs from a sheet.
package exports

import (
	"fmt"
	"path/filepath"

	"caskfilm/engine/jobs"
	"caskfilm/engine/session"
	"caskfilm/export"
	"caskfilm/export/preset"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

var exportJob = jobs.Kind{Name: "export", OneAtATime: true}

// Start begins the job that exports to a path.
func Start[Result any](manager *jobs.Manager, path string, work jobs.Work[Result]) (jobs.Status, error) {
	return session.Started(jobs.Start(manager, exportJob, "Export "+filepath.Base(path), work))
}

// ErrOffline lists files that are missing, and says what can be done but for putting them back.
func ErrOffline(remedy string, assets ...library.Asset) error {
	names := fault.List(assets, 100, func(asset library.Asset) string { return fmt.Sprintf("%s (%s)", asset.Path, asset.ID) })
	return fault.New(fault.Offline, "media is offline: %s; put the files back, or %s", names, remedy)
}

// Blocked is the preview of an export that something would stop.
func Blocked(name preset.Name, span mediatime.Range, problem error) export.Preview {
	return export.Preview{
		Preset:    name,
		Duration:  mediatime.Seconds(span.Length()),
		Stretches: []export.Stretch{},
		Problems:  []string{problem.Error()},
	}
}
