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
	Request func(context.Context, batch.Row, preset.Name) (export.Request, error)
}

var errTooManyFilms = fault.New(fault.OutOfRange, "that is over %d films, the most for one run", batch.MaxFilms)

// Plan lists the films of some projects and documents. One that cannot be read is a film that fails.
func (b Batch) Plan(exporter *export.Exporter, paths []string, read func(path string) (Source, error)) (batch.Run, error) {
	run := batch.Run{Exporter: exporter, Folder: b.Folder, Overwrite: b.Overwrite}
	if b.Path != "" {
		run.Folder = batch.FolderOf(b.Path)
	}
	if err := b.check(); err != nil {
		return run, err
	}
	for _, path := range paths {
		from, err := read(path)
		var films []batch.Film
		if err == nil {
			films, err = b.filmsOf(from, len(paths) > 1)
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

func (b Batch) check() error {
	for _, name := range b.Presets {
		if _, err := preset.Find(name); err != nil {
			return err
		}
	}
	if columns := batch.Columns(b.Path); len(columns) > 0 && b.Data.Path == "" {
		return fault.Invalid("the output's name has {{%s}}, and there is no data to fill it from", columns[0])
	}
	return nil
}

func failedFilm(from string, err error, inputs ...string) batch.Film {
	return batch.Film{From: from, Inputs: inputs, Request: func(context.Context) (export.Request, error) { return export.Request{}, err }}
}

func (b Batch) filmsOf(from Source, amongOthers bool) (films []batch.Film, err error) {
	if len(from.Rows)*len(from.Subjects)*len(b.Presets) > batch.MaxFilms {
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
			for _, name := range b.Presets {
				request := func(ctx context.Context) (export.Request, error) { return subject.Request(ctx, row, name) }
				films = append(films, batch.Film{From: label, Inputs: inputs, Path: b.pathOf(row, parts, name), Request: request})
			}
		}
	}
	return films, nil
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
