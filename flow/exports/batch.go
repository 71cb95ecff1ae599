package exports

import (
	"context"
	"path/filepath"
	"slices"

	"caskfilm/common/documents"
	common "caskfilm/common/exports"
	"caskfilm/engine/jobs"
	"caskfilm/export"
	"caskfilm/export/batch"
	"caskfilm/export/destination"
	"caskfilm/export/preset"
	"caskfilm/flow"
	"caskfilm/flow/document"
	"caskfilm/flow/edit"
	"caskfilm/internal/fault"
)

// template is a project or a document that films are made from.
type template struct {
	edit.View
	path string
	// protected protects its media.
	protected destination.Destination
}

func templateOf(c edit.Call, open *flow.Project) (template, error) {
	protected, err := Guard.Protect(open, destination.Destination{})
	return template{View: c.ViewOf(open.Dir, open.Snapshot()), path: open.Dir, protected: protected}, err
}

// readTemplate reads a project, without its lease, or a document.
func readTemplate(ctx context.Context, c edit.Call, path string) (template, error) {
	if !documents.IsDocument(path) {
		open, err := flow.Format.Open(path)
		if err != nil {
			return template{}, err
		}
		defer open.Close()
		return templateOf(c, open)
	}
	read, err := document.Read(path)
	if err != nil {
		return template{}, err
	}
	state, err := read.Build(ctx, c.Prober, filepath.Dir(path))
	if err != nil {
		return template{}, err
	}
	return template{View: c.ViewOf(filepath.Dir(path), state), path: path}, nil
}

// PlanBatch lists the films of some projects and documents. One that cannot be read is a film that fails.
// The output's preset counts only where the batch names none.
func PlanBatch(ctx context.Context, c edit.Call, b common.Batch, output OutputArg, paths []string) (batch.Run, error) {
	b.Path = output.pathFor(b.Path)
	return planBatch(c, b, output, paths, func(path string) (template, error) { return readTemplate(ctx, c, path) })
}

// startRows exports the open project's film once for each row of a sheet.
func startRows(c edit.Call, open *flow.Project, output OutputArg, b common.Batch) (jobs.Status, error) {
	run, err := planBatch(c, b, output, []string{open.Dir}, func(string) (template, error) { return templateOf(c, open) })
	if err != nil {
		return jobs.Status{}, err
	}
	return common.StartRows(c.Jobs, run, b.Data, common.RowsResult{FrameCounts: new(export.FrameCounts)})
}

func planBatch(c edit.Call, b common.Batch, output OutputArg, paths []string, read func(path string) (template, error)) (batch.Run, error) {
	if len(b.Presets) == 0 {
		b.Presets = []preset.Name{output.Preset}
	}
	find := func(name preset.Name) (preset.Preset, error) {
		named := output
		named.Preset = name
		return named.presetFor(b.Path)
	}
	return b.Plan(c.Renderer.Exporter, find, paths, func(path string) (common.Source, error) {
		from, err := read(path)
		if err != nil {
			return common.Source{}, err
		}
		return from.describe(c, b, output)
	})
}

// describe lists what a project has for a batch.
func (t template) describe(c edit.Call, b common.Batch, output OutputArg) (common.Source, error) {
	blanks, rows := findBlanks(t.View, b.Data), make([]batch.Row, 1)
	if b.Data.Path != "" {
		var err error
		if rows, err = t.readRows(b, blanks); err != nil {
			return common.Source{}, err
		}
	}
	request := func(ctx context.Context, row batch.Row, chosen preset.Preset) (export.Request, error) {
		v := t.View
		if b.Data.Path != "" {
			filled, err := blanks.fill(ctx, c.Prober, row)
			if err != nil {
				return export.Request{}, err
			}
			v = c.ViewOf(t.Dir, filled)
		}
		request, err := output.requestIn(v, chosen)
		if err != nil {
			return export.Request{}, err
		}
		request.Destination = t.protected
		request.Fill = row.Text
		return c.Renderer.Compile(ctx, request)
	}
	// A document is an input too, since a Lottie file could take its very name.
	inputs := func(row batch.Row) []string { return append(blanks.inputs(row), t.path) }
	return common.Source{Path: t.path, Subjects: []common.Subject{{Request: request}}, Rows: rows, Inputs: inputs}, nil
}

func (t template) readRows(b common.Batch, blanks blanks) ([]batch.Row, error) {
	needed := slices.Concat(blanks.needed, batch.Columns(b.Path))
	if len(needed) == 0 && b.Path != "" {
		return nil, fault.Invalid("nothing in %s takes a cell; put a column's name, like {{name}}, in a text and in the path", t.path)
	}
	return b.ReadRows(needed, blanks.optional()...)
}
