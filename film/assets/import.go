package assets

import (
	"context"

	"caskfilm/common/imports"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
)

// Imported is the answer to an import.
type Imported struct {
	edit.Report
	Refused []imports.Refused `json:"refused,omitempty"`
	session.Pending
}

// Import adds files, and the files in folders, to the library. The encoding is that of any LUTs, and may be empty.
func Import(ctx context.Context, c edit.Call, paths []string, encoding string) (Imported, error) {
	return imports.Run(ctx, c.Call, imports.Request{Paths: paths, Encoding: encoding}, imports.App[*film.State, Imported]{
		Library: func(open *film.Project) imports.Library {
			return edit.View{State: open.Snapshot(), Dir: open.Dir}.Library()
		},
		Commit: func(ctx context.Context, open *film.Project, batch imports.Batch) (Imported, error) {
			output := &ImportOutput{Files: batch.Files}
			report, err := c.Commit(ctx, open, open.Commit, output.Apply)
			return importedOf(report, batch), err
		},
		Deliver: func(ctx context.Context, open *film.Project, batch imports.Batch) (Imported, error) {
			report, err := c.Deliver(ctx, open, &ImportOutput{Files: batch.Files})
			return importedOf(report, batch), err
		},
		Pending: func(changes session.Changes, job session.Pending) Imported {
			return Imported{Report: edit.Report{Changes: changes}, Pending: job}
		},
	})
}

func importedOf(report edit.Report, batch imports.Batch) Imported {
	report.Warnings = append(report.Warnings, batch.Warnings...)
	return Imported{Report: report, Refused: batch.Refused}
}

// ImportOutput is the files of an import.
type ImportOutput struct {
	Files []imports.File `json:"arrivals,omitempty"`
}

// Apply adds the files to the library.
func (o *ImportOutput) Apply(e *edit.Edit) error {
	if len(o.Files) > 0 {
		AddFiles(e, o.Files)
	}
	return nil
}
