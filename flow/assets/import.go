package assets

import (
	"context"
	"fmt"
	"slices"

	"caskfilm/common/imports"
	"caskfilm/engine/session"
	"caskfilm/flow"
	"caskfilm/flow/edit"
	"caskfilm/flow/flowapp"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/decode"
)

// Imported is the answer to an import.
type Imported struct {
	edit.Report
	Refused []imports.Refused `json:"refused,omitempty"`
	session.Pending
}

// Import adds files, and the files in folders, to the library.
func Import(ctx context.Context, c edit.Call, paths []string) (Imported, error) {
	return imports.Run(ctx, c.Call, imports.Request{Paths: paths, Accept: accept}, imports.App[*flow.State, Imported]{
		Library: func(open *flow.Project) imports.Library { return c.ViewOf(open.Dir, open.Snapshot()).Library() },
		Commit: func(ctx context.Context, open *flow.Project, batch imports.Batch) (Imported, error) {
			output := &ImportOutput{Files: batch.Files}
			report, err := c.Commit(ctx, open, open.Commit, output.Apply)
			return importedOf(report, batch), err
		},
		Deliver: func(ctx context.Context, open *flow.Project, batch imports.Batch) (Imported, error) {
			output := &ImportOutput{Files: batch.Files}
			report, err := c.Commit(ctx, open, open.CommitJobResult, output.Apply)
			if session.Transient(err) {
				report, err = edit.HeldReport(err), c.Hold(open, output)
				report.Revision = open.Snapshot().Revision
			}
			return importedOf(report, batch), err
		},
		Pending: func(changes session.Changes, job session.Pending) Imported {
			return Imported{Report: edit.Report{Changes: changes}, Pending: job}
		},
	})
}

func accept(file imports.File) error {
	if !slices.Contains(Kinds, file.Media.Kind) {
		return fault.New(fault.BadMedia, "%s is a %s; Flow takes images, video, Lottie, sound and fonts", file.Path, file.Media.Kind)
	}
	return nil
}

func importedOf(report edit.Report, batch imports.Batch) Imported {
	report.Warnings = append(report.Warnings, batch.Warnings...)
	return Imported{Report: report, Refused: batch.Refused}
}

// ImportOutput is the files of an import. It is plain data, so that it can wait on the disk for its project.
type ImportOutput struct {
	Files []imports.File `json:"files"`
}

// Apply adds the files to the library. Doing so again changes nothing.
func (o *ImportOutput) Apply(e *edit.Edit) error {
	for _, name := range AddFiles(e, o.Files...) {
		e.Report.IDs = append(e.Report.IDs, string(name))
	}
	return nil
}

// AddFiles adds files to the library, and returns their ids in order. A file that has changed in its place is read anew.
func AddFiles(e *edit.Edit, files ...imports.File) []id.Asset {
	names, warnings := e.Library().Add(files, func(asset library.Asset, file imports.File) string {
		if err := swap(e, asset, file); err != nil {
			return fmt.Sprintf("the file has changed, and was not read anew: %v", err)
		}
		return "the file has changed and was read anew; whatever uses it has the new contents"
	})
	for _, warning := range warnings {
		e.Warn("%s", warning)
	}
	return names
}

// ProbeFile readies one file to join the library.
func ProbeFile(ctx context.Context, c edit.Call, path string) (imports.File, *decode.Source, error) {
	source, err := c.Prober.Probe(ctx, path, library.Interpretation{})
	if err != nil {
		return imports.File{}, nil, flowapp.Remedies.Explain(err)
	}
	file, err := imports.NewFile(source, flowapp.Remedies)
	if err != nil {
		return imports.File{}, nil, err
	}
	return file, source, accept(file)
}
