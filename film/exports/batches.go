package exports

import (
	"context"
	"slices"

	common "caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/export/batch"
	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/film/compile"
	"caskfilm/film/document"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
)

// Batch is many exports: one for each project or document, row, timeline and preset.
type Batch struct {
	common.Batch
	// Output is what they have in common. Its preset counts only where no others are named, and its timeline not at all.
	OutputArg
	// Timelines are ids or names.
	Timelines    []string
	AllTimelines bool
}

// PlanBatch lists the films of some projects and documents. One that cannot be read is a film that fails.
func PlanBatch(c edit.Call, b Batch, paths []string) (batch.Run, error) {
	return b.plan(c, paths, func(path string) (batchSource, error) { return readSource(c, path) })
}

// startRows exports the open project's timelines once for each row of a sheet. An empty id is the active one.
func startRows(c edit.Call, names []id.Timeline, output OutputArg, to destination.Destination, data common.Data) (jobs.Status, error) {
	open, err := c.Project()
	if err != nil {
		return jobs.Status{}, err
	}
	b := Batch{Batch: common.Batch{Data: data, Path: to.Path, Overwrite: to.Overwrite}, OutputArg: output}
	for _, name := range names {
		if name != "" {
			b.Timelines = append(b.Timelines, string(name))
		}
	}
	run, err := b.plan(c, []string{open.Dir}, func(string) (batchSource, error) { return sourceOf(c, open) })
	if err != nil {
		return jobs.Status{}, err
	}
	return common.StartRows(c.Jobs, run, data, common.RowsResult{})
}

func (b Batch) plan(c edit.Call, paths []string, read func(path string) (batchSource, error)) (batch.Run, error) {
	if len(b.Presets) == 0 {
		b.Presets = []preset.Name{b.Preset}
	}
	return b.Plan(c.Renderer.Exporter, preset.Find, paths, func(path string) (common.Source, error) {
		from, err := read(path)
		if err != nil {
			return common.Source{}, err
		}
		return b.describe(c, from)
	})
}

// describe lists what a source has for the batch: its timelines and its rows.
func (b Batch) describe(c edit.Call, from batchSource) (common.Source, error) {
	timelines, err := b.timelinesOf(from)
	if err != nil {
		return common.Source{}, err
	}
	rows, err := b.rowsFor(from)
	if err != nil {
		return common.Source{}, err
	}
	source := common.Source{Path: from.path, Rows: rows, Inputs: func(row batch.Row) []string { return from.inputs(b.Data, row) }}
	for _, film := range timelines {
		subject := common.Subject{Request: func(ctx context.Context, row batch.Row, chosen preset.Preset) (export.Request, error) {
			output := b.OutputArg
			output.Preset, output.TimelineID = chosen.Name, film.ID
			return requestFor(ctx, c, from, row, b.Data, output)
		}}
		if b.AllTimelines || len(timelines) > 1 {
			subject.Name = film.Name
		}
		source.Subjects = append(source.Subjects, subject)
	}
	return source, nil
}

// timelinesOf gives one without an id for the active timeline.
func (b Batch) timelinesOf(from batchSource) (timelines []document.Timeline, err error) {
	if b.AllTimelines {
		timelines = slices.DeleteFunc(slices.Clone(from.Timelines), document.Timeline.Empty)
		if len(timelines) == 0 {
			return nil, edit.ErrEmptyTimeline
		}
		return timelines, nil
	}
	for _, ref := range b.Timelines {
		i, err := from.Find(ref)
		if err != nil {
			return nil, err
		}
		timelines = append(timelines, from.Timelines[i])
	}
	if timelines == nil {
		timelines = make([]document.Timeline, 1)
	}
	return timelines, nil
}

func (b Batch) rowsFor(from batchSource) ([]batch.Row, error) {
	if b.Data.Path == "" {
		return make([]batch.Row, 1), nil
	}
	texts := []string{b.Path}
	note := func(text string) string {
		texts = append(texts, text)
		return text
	}
	if _, err := from.Filled(note, func(asset library.Asset) string { return note(b.Data.PatternOf(asset)) }); err != nil {
		return nil, err
	}
	columns := batch.Columns(texts...)
	if len(columns) == 0 {
		return nil, fault.Invalid("nothing in %s takes a cell; put a column's name, like {{name}}, in a title or a media path", from.path)
	}
	return b.ReadRows(columns)
}

// inputs lists the files that a row names, whether or not its film can be made.
func (from batchSource) inputs(d common.Data, row batch.Row) (paths []string) {
	for _, asset := range from.Assets {
		if pattern := d.PatternOf(asset.Asset); d.Path != "" && len(batch.Columns(pattern)) > 0 {
			paths = append(paths, row.Media(pattern))
		} else {
			paths = append(paths, asset.Path)
		}
	}
	return paths
}

func requestFor(
	ctx context.Context, c edit.Call, from batchSource, row batch.Row, data common.Data, output OutputArg,
) (_ export.Request, err error) {
	v, described := from.view, from.Document
	if data.Path != "" {
		described, err = from.Filled(row.Text, func(asset library.Asset) string { return row.Media(data.PatternOf(asset)) })
		if err != nil {
			return export.Request{}, err
		}
	}
	if data.Path != "" || v.State == nil {
		if v.State, err = described.Build(ctx, c.Prober, v.Dir); err != nil {
			return export.Request{}, err
		}
	}
	subject, span, err := v.FindRange(output.RangeArg)
	if err != nil {
		return export.Request{}, err
	}
	request, err := compile.NewRequest(subject, span, output.Encoding)
	if err != nil {
		return export.Request{}, err
	}
	request.Destination = from.protected
	return c.Renderer.Compile(ctx, request)
}
