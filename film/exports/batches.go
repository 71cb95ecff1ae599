package exports

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caskfilm/export"
	"caskfilm/export/batch"
	"caskfilm/export/preset"
	"caskfilm/film/compile"
	"caskfilm/film/document"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/library"
)

// Batch is many exports: one for each project or document, row, timeline and preset.
type Batch struct {
	// Output is what they have in common. Its preset counts only where no others are named, and its timeline not at all.
	OutputArg
	Presets []preset.Name
	// Timelines are ids or names.
	Timelines    []string
	AllTimelines bool
	Data         Data
	// Path is where a film goes, before whatever tells it from the others is added. Without one, it takes its source's name in Folder.
	Path, Folder string
	Overwrite    bool
}

// Data is a CSV file with a row for each film.
type Data struct{ Path, Encoding string }

// PlanBatch lists the films of some projects and documents. One that cannot be read is a film that fails.
func PlanBatch(c edit.Call, b Batch, paths []string) (batch.Run, error) {
	run, err := beginBatch(c, &b)
	if err != nil {
		return run, err
	}
	for _, path := range paths {
		from, err := readSource(c, path)
		var films []batch.Film
		if err == nil {
			films, err = filmsOf(c, b, from, len(paths) > 1)
		}
		if err != nil && len(paths) == 1 {
			return run, err
		}
		if err != nil {
			films = []batch.Film{failedFilm(filepath.Base(path), err)}
		}
		run.Films = append(run.Films, films...)
		if len(run.Films) > batch.MaxFilms {
			return run, errTooManyFilms
		}
	}
	return run, nil
}

var errTooManyFilms = fault.New(fault.OutOfRange, "that is over %d films, the most for one run", batch.MaxFilms)

func beginBatch(c edit.Call, b *Batch) (batch.Run, error) {
	run := batch.Run{Exporter: c.Renderer.Exporter, Folder: b.Folder, Overwrite: b.Overwrite}
	if b.Path != "" {
		run.Folder = batch.FolderOf(b.Path)
	}
	if len(b.Presets) == 0 {
		b.Presets = []preset.Name{b.Preset}
	}
	for _, name := range b.Presets {
		if _, err := preset.Find(name); err != nil {
			return run, err
		}
	}
	if columns := batch.Columns(b.Path); len(columns) > 0 && b.Data.Path == "" {
		return run, fault.Invalid("the output's name has {{%s}}, and there is no data to fill it from", columns[0])
	}
	return run, nil
}

func failedFilm(from string, err error, inputs ...string) batch.Film {
	return batch.Film{From: from, Inputs: inputs, Request: func(context.Context) (export.Request, error) { return export.Request{}, err }}
}

func filmsOf(c edit.Call, b Batch, from batchSource, amongOthers bool) (films []batch.Film, err error) {
	timelines, err := b.timelinesOf(from)
	if err != nil {
		return nil, err
	}
	rows, err := b.rowsFor(from)
	if err != nil {
		return nil, err
	}
	if len(rows)*len(timelines)*len(b.Presets) > batch.MaxFilms {
		return nil, errTooManyFilms
	}
	for number, row := range rows {
		label, parts := filepath.Base(from.path), []string{}
		if b.Path == "" || amongOthers {
			parts = append(parts, library.Stem(label))
		}
		if row.Line > 0 {
			label += fmt.Sprintf(", line %d", row.Line)
			if b.Path == "" {
				parts = append(parts, fmt.Sprintf("%03d", number+1))
			}
		}
		inputs := b.Data.inputsOf(from, row)
		if err := row.Check(); err != nil {
			films = append(films, failedFilm(label, err, inputs...))
			continue
		}
		for _, film := range timelines {
			label, parts := label, parts
			if b.AllTimelines || len(timelines) > 1 {
				label, parts = label+", "+film.Name, append(slices.Clip(parts), batch.SafeName(film.Name))
			}
			for _, preset := range b.Presets {
				output := b.OutputArg
				output.Preset, output.TimelineID = preset, film.ID
				request := func(ctx context.Context) (export.Request, error) {
					return requestFor(ctx, c, from, row, b.Data, output)
				}
				films = append(films, batch.Film{From: label, Inputs: inputs, Path: b.pathOf(row, parts, preset), Request: request})
			}
		}
	}
	return films, nil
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
	if _, err := from.Filled(note, func(asset library.Asset) string { return note(b.Data.patternOf(asset)) }); err != nil {
		return nil, err
	}
	columns := batch.Columns(texts...)
	if len(columns) == 0 {
		return nil, fault.Invalid("nothing in %s takes a cell; put a column's name, like {{name}}, in a title or a media path", from.path)
	}
	rows, err := batch.ReadSheet(b.Data.Path, b.Data.Encoding, columns)
	if len(rows) > 1 && b.Path != "" && len(batch.Columns(b.Path)) == 0 {
		return nil, fault.Invalid("every row would go to %s; put a column in the name, like {{%s}}", b.Path, columns[0])
	}
	return rows, err
}

// patternOf is an asset's path, before it is filled. A project's files all exist, so there a name like {{photo}} stands for one.
func (d Data) patternOf(asset library.Asset) string {
	if len(batch.Columns(asset.Path)) == 0 && len(batch.Columns(asset.Name)) > 0 {
		return filepath.Join(filepath.Dir(d.Path), asset.Name)
	}
	return asset.Path
}

// inputsOf lists the files that a row names, whether or not its film can be made.
func (d Data) inputsOf(from batchSource, row batch.Row) (paths []string) {
	for _, asset := range from.Assets {
		if pattern := d.patternOf(asset.Asset); d.Path != "" && len(batch.Columns(pattern)) > 0 {
			paths = append(paths, row.Media(pattern))
		} else {
			paths = append(paths, asset.Path)
		}
	}
	return paths
}

// pathOf joins some parts to a film's name, and the preset if its ending does not tell it from the others.
func (b Batch) pathOf(row batch.Row, parts []string, name preset.Name) string {
	endingsOf := func(name preset.Name) []string {
		preset, _ := preset.Find(name) // it has been found once
		return preset.Extensions()
	}
	folder, ending := b.Folder, endingsOf(name)[0]
	if slices.ContainsFunc(b.Presets, func(other preset.Name) bool { return other != name && endingsOf(other)[0] == ending }) {
		parts = append(slices.Clip(parts), string(name))
	}
	if b.Path != "" {
		path := row.Name(b.Path)
		given := strings.ToLower(filepath.Ext(path))
		if given != "" && slices.ContainsFunc(preset.All, func(p preset.Preset) bool { return slices.Contains(p.Extensions(), given) }) {
			if len(b.Presets) == 1 || slices.Contains(endingsOf(name), given) {
				ending = filepath.Ext(path)
			}
			path = library.Stem(path)
		}
		folder, path = filepath.Split(path)
		parts = append([]string{path}, parts...)
	}
	return filepath.Join(folder, strings.Join(parts, "-")+ending)
}

func requestFor(
	ctx context.Context, c edit.Call, from batchSource, row batch.Row, data Data, output OutputArg,
) (_ export.Request, err error) {
	v, described := from.view, from.Document
	if data.Path != "" {
		described, err = from.Filled(row.Text, func(asset library.Asset) string { return row.Media(data.patternOf(asset)) })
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
