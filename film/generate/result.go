package generate

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"caskfilm/canvas"
	"caskfilm/captions"
	"caskfilm/engine/projectdir"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/generation"
	"caskfilm/generation/order"
	"caskfilm/internal/id"
	"caskfilm/internal/money"
	"caskfilm/library"
)

// Result is what a generation's job ends with.
type Result struct {
	edit.Report
	AssetID id.Asset `json:"asset_id,omitempty"`
	CardID  id.Card  `json:"card_id,omitempty"`
	TakeID  id.Take  `json:"take_id,omitempty"`
	// Path is in the project's folder, or while the result is held, in the user's.
	Path   string             `json:"path"`
	Model  generation.ModelID `json:"model"`
	Seed   *int64             `json:"seed,omitempty"`
	Cost   money.Amount       `json:"cost"`
	Caveat string             `json:"caveat,omitempty"`
}

const (
	scratchTag           = "scratch voice"
	scratchCaveat        = "This is a scratch voice, for timing the cut. Replace it before anyone else hears the film."
	estimatedWordsCaveat = "The voice gave no word times, so they are estimated from its pauses. Highlights and cuts inside a phrase will be loose."
)

// ResultOf is what an order's result says before it is in a project.
func ResultOf(claim *order.Claim) Result {
	result := Result{Path: claim.ResultPath(), Model: claim.Task.Model.ID, Seed: claim.Task.Request.Seed, Cost: claim.Owed}
	if claim.Task.Model.Scratch {
		result.Caveat = scratchCaveat
	}
	return result
}

// AddResult copies an order's file into its project, and adds it as one undo entry. After a crash it finds that it has.
func AddResult(ctx context.Context, c edit.Call, open *film.Project, claim *order.Claim, result *Result) error {
	fingerprint, err := library.FingerprintOf(claim.ResultPath())
	if err != nil {
		return err
	}
	state := open.Snapshot()
	for _, take := range state.Canvas.TakesWhere(func(take canvas.Take) bool { return take.Job == claim.Job }) {
		if asset, _ := state.Assets.Get(take.Asset); asset.Matches(fingerprint) {
			result.Revision = state.Revision
			result.AssetID, result.CardID, result.TakeID = asset.ID, take.Card, take.ID
			result.Path = asset.Path
			return nil
		}
	}
	prompt := canvas.Truncate(claim.Task.Model.Spoken(claim.Task.Request.Prompt), 39)
	name := session.FileName(fmt.Sprintf("%.40s (%s)", prompt, claim.Job)) + claim.Extension
	path, err := library.Folder(projectdir.Media(open.Dir)).Add(name, func(w io.Writer) error { return copyFrom(claim.ResultPath(), w) })
	if err != nil {
		return err
	}
	os.Chtimes(path, time.Time{}, time.Unix(0, fingerprint.Modified)) // so that what is cached of the result is found for its copy
	added := *result
	added.Path = path
	if err := admitResult(ctx, c, open, claim.Order, &added); err != nil {
		os.Remove(path)
		return err
	}
	*result = added
	return nil
}

func copyFrom(path string, to io.Writer) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

func admitResult(ctx context.Context, c edit.Call, open *film.Project, o order.Order, result *Result) error {
	source, err := c.Prober.Probe(ctx, result.Path, library.Interpretation{})
	if err != nil {
		return err
	}
	probed, err := assets.NewProbedFile(source)
	if err != nil {
		return err
	}
	addTo := func(card id.Card, warnings ...string) (err error) {
		result.Report, err = c.Commit(ctx, open, open.CommitJobResult, func(e *edit.Edit) error {
			e.Report.Warnings = warnings
			return addGenerated(e, o, probed, card, result)
		})
		return err
	}
	err = addTo(id.Card(o.For.Target))
	if err != nil && !session.Transient(err) && o.For.Target != "" {
		return addTo("", fmt.Sprintf("It is on a new card, since %s could not take it: %v.", o.For.Target, err))
	}
	return err
}

func addGenerated(e *edit.Edit, o order.Order, probed assets.ProbedFile, card id.Card, result *Result) error {
	model, request := o.Task.Model, o.Task.Request
	asset := probed.ApplyTo(library.Asset{ID: id.Next[id.Asset](e.IDs), Name: filepath.Base(probed.Path)}, e.Dir)
	if model.Scratch {
		asset.Tags = []string{scratchTag}
	}
	e.Assets.Put(asset.ID, asset)
	if request.Kind == generation.Speech {
		language := cmp.Or(request.Language, cmp.Or(model.Languages...))
		transcript := captions.Transcript{Asset: asset.ID, Language: language, Source: string(model.ID)}
		if o.Estimated {
			transcript.Caveat = estimatedWordsCaveat
		}
		var lines []captions.Line
		for _, sentence := range captions.Sentences(slices.Clone(o.Words)) {
			lines = append(lines, captions.Line{Words: sentence})
		}
		if err := e.Captions.Attach(transcript, lines); err != nil {
			return err
		}
	}
	take, err := addTake(e, canvas.Take{
		Card: card, Asset: asset.ID, Model: string(model.ID), Prompt: request.Prompt, Seed: request.Seed, Cost: o.Owed, Job: o.Job,
	})
	result.AssetID, result.CardID, result.TakeID = asset.ID, take.Card, take.ID
	return err
}
