package framing

import (
	"context"
	"slices"

	"caskfilm/engine/jobs"
	"caskfilm/film/edit"
	"caskfilm/library/analysis"
	"caskfilm/timeline"
)

// standIn is a new clip that is too long to watch within its call, and the crop that it has meanwhile.
type standIn struct {
	clip   timeline.Placed
	centre float64
}

// followLater starts a job that gives the stand-ins of an edit their paths.
func (o *Observer) followLater(c edit.Call, v edit.View, report *edit.Report) {
	if len(o.standIns) == 0 {
		return
	}
	c.Expected, c.Saw, c.Origin.Label = v.Dir, nil, "Follow the subject"
	work := func(ctx context.Context, tell func(jobs.Progress)) (edit.Report, error) {
		progress := func(fraction float64) { tell(jobs.Progress{Fraction: fraction, Stage: "analysing"}) }
		run := analysis.Run{Cache: c.Cache, Progress: progress}
		return followStandIns(c.Analyses.Join(ctx), edit.Analysis{Run: run, View: v, Call: c}, o.standIns)
	}
	job, err := jobs.Start(c.Jobs, jobs.Kind{Name: edit.FollowJob}, c.Origin.Label, work)
	if err != nil {
		report.Warn("The crops stand still, since following could not be started: %v", err)
		return
	}
	report.JobID = job.ID()
	report.Note("%s is working out how the crops follow their subject. Editing can go on meanwhile, and an export waits for it.", job.ID())
}

// followStandIns finds the clips again by their crops, since they may have been split, moved or corrected while the footage was watched.
func followStandIns(ctx context.Context, a edit.Analysis, standIns []standIn) (edit.Report, error) {
	var clips []timeline.Placed
	for _, s := range standIns {
		clips = append(clips, s.clip)
	}
	o, takes := newObserver(), takesOf(a.View, clips)
	_, _ = o.pathsOf(a.View, takes, spareToWatch) // only asks
	o.takeStudies(ctx, a.Call, a.View, a.Run)
	paths, err := o.pathsOf(a.View, takes, spareToWatch)
	if len(paths) == 0 || ctx.Err() != nil {
		return edit.Report{}, err
	}
	return a.Call.Edit(ctx, func(e *edit.Edit) error {
		if err != nil {
			e.Warn("Some crops stand still, since their footage could not be watched: %v", err)
		}
		var standing []timeline.Placed
		for clip := range e.Timelines.Clips() {
			if slices.ContainsFunc(standIns, func(s standIn) bool { return s.remainsOn(e.View, clip) }) {
				placed, _ := e.Timelines.Clip(clip.ID)
				standing = append(standing, placed)
			}
		}
		for _, path := range paths {
			path.layOn(e, standing)
		}
		return nil
	})
}

func (s standIn) remainsOn(v edit.View, clip timeline.Clip) bool {
	if clip.SourceName() != s.clip.SourceName() || !clip.Follows() {
		return false
	}
	placed, _ := v.Timelines.Clip(clip.ID)
	window, _ := WindowOf(v, placed)
	path := keysOf(v, placed, window)
	return len(path) == 1 && path[0].Value == s.centre
}
