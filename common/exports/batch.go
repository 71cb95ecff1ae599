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
	"caskfilm/internal/fault"
	"caskfilm/library"
)

// Batch is many exports: one for each source, row, subject and preset.
type Batch struct {
	// Presets has at least one.
	Presets []preset.Name
	Data    Data
	// Path is where a film goes, before whatever tells it from the others is added. Without one, it takes its source's name in Folder.
	Path, Folder string
	Overwrite    bool
}

// Source is a project or a document that films are made from.
type Source struct {
	Path     string
	Subjects []Subject
	Rows     []batch.Row
	// Inputs lists the files that a row's films read, whether or not they can be made.
	Inputs func(batch.Row) []string
}

// Subject is something in a source that can be exported.
type Subject struct {
	// Name tells its films from those of the others. It is empty where there is no need.
	Name    string
	Request func(context.Context, batch.Row, preset.Preset) (export.Request, error)
}

// FindPreset returns the app's preset of a name.
type FindPreset func(preset.Name) (preset.Preset, error)

var errTooManyFilms = fault.New(fault.OutOfRange, "that is over %d films, the most for one run", batch.MaxFilms)

// Plan lists the films of some projects and documents. One that cannot be read is a film that fails.
func (b Batch) Plan(exporter *export.Exporter, find FindPreset, paths []string, read func(path string) (Source, error)) (batch.Run, error) {
	run := batch.Run{Exporter: exporter, Folder: b.Folder, Overwrite: b.Overwrite}
	if b.Path != "" {
		run.Folder = batch.FolderOf(b.Path)
	}
	var presets []preset.Preset
	for _, name := range b.Presets {
		found, err := find(name)
		if err != nil {
			return run, err
		}
		presets = append(presets, found)
	}
	if columns := batch.Columns(b.Path); len(columns) > 0 && b.Data.Path == "" {
		return run, fault.Invalid("the output's name has {{%s}}, and there is no data to fill it from", columns[0])
	}
	for _, path := range paths {
		from, err := read(path)
		var films []batch.Film
		if err == nil {
			films, err = b.filmsOf(from, presets, len(paths) > 1)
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

func failedFilm(from string, err error, inputs ...string) batch.Film {
	return batch.Film{From: from, Inputs: inputs, Request: func(context.Context) (export.Request, error) { return export.Request{}, err }}
}

func (b Batch) filmsOf(from Source, presets []preset.Preset, amongOthers bool) (films []batch.Film, err error) {
	if len(from.Rows)*len(from.Subjects)*len(presets) > batch.MaxFilms {
		return nil, errTooManyFilms
	}
	for number, row := range from.Rows {
		label, parts := filepath.Base(from.Path), []string{}
		if b.Path == "" || amongOthers {
			parts = append(parts, library.Stem(label))
		}
		if row.Line > 0 {
			label += fmt.Sprintf(", line %d", row.Line)
			if b.Path == "" {
				parts = append(parts, fmt.Sprintf("%03d", number+1))
			}
		}
		inputs := from.Inputs(row)
		if err := row.Check(); err != nil {
			films = append(films, failedFilm(label, err, inputs...))
			continue
		}
		for _, subject := range from.Subjects {
			label, parts := label, parts
			if subject.Name != "" {
				label, parts = label+", "+subject.Name, append(slices.Clip(parts), batch.SafeName(subject.Name))
			}
			for _, chosen := range presets {
				request := func(ctx context.Context) (export.Request, error) { return subject.Request(ctx, row, chosen) }
				path := b.pathOf(row, parts, chosen, presets)
				films = append(films, batch.Film{From: label, Inputs: inputs, Path: path, Request: request})
			}
		}
	}
	return films, nil
}

// pathOf joins some parts to a film's name, and the preset if its ending does not tell it from the others.
func (b Batch) pathOf(row batch.Row, parts []string, chosen preset.Preset, all []preset.Preset) string {
	folder, ending := b.Folder, chosen.Extensions()[0]
	if slices.ContainsFunc(all, func(other preset.Preset) bool { return other.Name != chosen.Name && other.Extensions()[0] == ending }) {
		parts = append(slices.Clip(parts), string(chosen.Name))
	}
	if b.Path != "" {
		path := row.Name(b.Path)
		given := strings.ToLower(filepath.Ext(path))
		writes := func(p preset.Preset) bool { return slices.Contains(p.Extensions(), given) }
		if given != "" && (writes(chosen) || slices.ContainsFunc(preset.All, writes)) {
			if len(all) == 1 || writes(chosen) {
				ending = filepath.Ext(path)
			}
			path = library.Stem(path)
		}
		folder, path = filepath.Split(path)
		parts = append([]string{path}, parts...)
	}
	return filepath.Join(folder, strings.Join(parts, "-")+ending)
}
