package exports

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	common "caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/export/batch"
	"caskfilm/export/destination"
	"caskfilm/film/compile"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// Delivery is what came of exporting several timelines.
type Delivery struct {
	Films []Delivered `json:"films"`
}

// Delivered is one of them.
type Delivered struct {
	Timeline id.Timeline `json:"timeline_id"`
	export.Result
}

// startSeveral exports some timelines as they are now, in one job. Each file's name is the path's, with what tells it from the others.
// If any of them cannot be exported, none is begun.
func startSeveral(
	ctx context.Context, c edit.Call, names []id.Timeline, output OutputArg, to destination.Destination, data common.Data,
) (jobs.Status, error) {
	names = edit.DistinctBy(names, func(name id.Timeline) id.Timeline { return name })
	if output.TimelineID != "" {
		return jobs.Status{}, fault.Invalid("give timeline_id or timeline_ids, not both")
	}
	if data.Path != "" {
		return startRows(c, names, output, to, data)
	}
	following := c.FollowJobs()
	requests, err := newRequests(ctx, c, names, output, to)
	if err != nil {
		return jobs.Status{}, err
	}
	return common.Start(c.Jobs, to.Path, func(ctx context.Context, report func(jobs.Progress)) (made Delivery, err error) {
		for i, request := range requests {
			result, err := exportFollowed(ctx, c, request, following, func(progress jobs.Progress) {
				progress.Fraction = (float64(i) + progress.Fraction) / float64(len(requests))
				report(progress)
			})
			if err != nil {
				return made, made.failure(request.Timeline.ID, err)
			}
			made.Films = append(made.Films, Delivered{Timeline: request.Timeline.ID, Result: result})
		}
		return made, nil
	})
}

// failure names the timeline that stopped a delivery, and the files that were finished before it.
func (d Delivery) failure(name id.Timeline, err error) error {
	if len(d.Films) == 0 {
		return fmt.Errorf("%s: %w", name, err)
	}
	paths := fault.List(d.Films, 10, func(film Delivered) string { return film.Path })
	return fmt.Errorf("%s: %w; finished before it: %s", name, err, paths)
}

// newRequests takes them all from one state of the project.
func newRequests(
	ctx context.Context, c edit.Call, names []id.Timeline, output OutputArg, to destination.Destination,
) (requests []compile.Request, err error) {
	v, err := c.View()
	if err != nil {
		return nil, err
	}
	if to, err = c.Protect(to); err != nil {
		return nil, err
	}
	films := make([]timeline.Timeline, len(names))
	for i, name := range names {
		if films[i], err = v.Timelines.All.Find(name); err != nil {
			return nil, err
		}
	}
	for i, path := range pathsOf(films, to.Path) {
		output.TimelineID = names[i]
		request, err := newRequest(v, output)
		if err == nil {
			request.Destination = to
			request.Path = path
			err = request.Check(ctx)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", names[i], err)
		}
		requests = append(requests, request)
	}
	return requests, nil
}

// pathsOf tells some films apart by their shapes, or else by their names, or else by their ids.
func pathsOf(films []timeline.Timeline, path string) []string {
	if len(films) == 1 {
		return []string{path}
	}
	labels := lists.Map(films, func(film timeline.Timeline) string { return shapeOf(film.Format) })
	if !allDiffer(labels) {
		labels = lists.Map(films, func(film timeline.Timeline) string { return batch.SafeName(fmt.Sprintf("%.40s", film.Name)) })
	}
	if !allDiffer(labels) {
		labels = lists.Map(films, func(film timeline.Timeline) string { return string(film.ID) })
	}
	ending := filepath.Ext(path)
	return lists.Map(labels, func(label string) string { return strings.TrimSuffix(path, ending) + "-" + label + ending })
}

// allDiffer ignores case, as many disks do.
func allDiffer(labels []string) bool {
	return !slices.Contains(labels, "") && len(edit.DistinctBy(labels, strings.ToLower)) == len(labels)
}

// shapeOf gives a usual aspect ratio, like 9x16, or else the size.
func shapeOf(format mediatime.Format) string {
	const tolerance = 0.01
	for _, usual := range [][2]int{{1, 1}, {16, 9}, {9, 16}, {4, 3}, {3, 4}, {5, 4}, {4, 5}, {3, 2}, {2, 3}, {21, 9}} {
		if ratio := float64(format.Width*usual[1]) / float64(format.Height*usual[0]); 1-tolerance < ratio && ratio < 1+tolerance {
			return fmt.Sprintf("%dx%d", usual[0], usual[1])
		}
	}
	return fmt.Sprintf("%dx%d", format.Width, format.Height)
}
