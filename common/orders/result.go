package orders

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"caskfilm/common/imports"
	"caskfilm/engine/project"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/session"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/money"
	"caskfilm/internal/naming"
	"caskfilm/library"
)

// Result is what any generation's job ends with, beside the ids of what was added.
type Result struct {
	// Path is in the project's folder, or while the result is held, in the user's.
	Path   string             `json:"path"`
	Model  generation.ModelID `json:"model"`
	Seed   *int64             `json:"seed,omitempty"`
	Cost   money.Amount       `json:"cost"`
	Caveat string             `json:"caveat,omitempty"`
}

const (
	// ScratchTag marks the assets that a scratch voice made.
	ScratchTag    = "scratch voice"
	scratchCaveat = "This is a scratch voice, for timing the cut. Replace it before anyone else hears the film."
)

// ResultOf is what an order's result says before it is in a project.
func ResultOf(claim *order.Claim) Result {
	result := Result{Path: claim.ResultPath(), Model: claim.Task.Model.ID, Seed: claim.Task.Request.Seed, Cost: claim.Owed}
	if claim.Task.Model.Scratch {
		result.Caveat = scratchCaveat
	}
	return result
}

// Admit copies an order's file into its project's folder, and has the app commit it. If that fails, the copy is removed.
func Admit[S project.State[S]](
	ctx context.Context, c session.Call[S], open *project.Project[S], claim *order.Claim, commit func(imports.File) error,
) (err error) {
	path, err := copyResult(claim, open.Dir)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			os.Remove(path)
		}
	}()
	source, err := c.Prober.Probe(ctx, path, library.Interpretation{})
	if err != nil {
		return err
	}
	file, err := imports.NewFile(source, c.Format.App.Remedies)
	if err != nil {
		return err
	}
	return commit(file)
}

func copyResult(claim *order.Claim, projectDir string) (path string, err error) {
	original, err := os.Open(claim.ResultPath())
	if err != nil {
		return "", err
	}
	defer original.Close()
	info, err := original.Stat()
	if err != nil {
		return "", err
	}
	prompt := naming.Truncate(claim.Task.Model.Spoken(claim.Task.Request.Prompt), 39)
	name := session.FileName(fmt.Sprintf("%.40s (%s)", prompt, claim.Job)) + claim.Extension
	path, err = library.Folder(projectdir.Media(projectDir)).Add(name, func(w io.Writer) error {
		_, err := io.Copy(w, original)
		return err
	})
	if err != nil {
		return "", err
	}
	os.Chtimes(path, time.Time{}, info.ModTime()) // so that what is cached of the result is found for its copy
	return path, nil
}

// AddAsset adds what a model made to a library.
func AddAsset(to imports.Library, file imports.File, model generation.Model) library.Asset {
	asset := to.NewAsset(file)
	if model.Scratch {
		asset.Tags = []string{ScratchTag}
	}
	to.Assets.Put(asset.ID, asset)
	return asset
}
