// Package checks finds what a viewer would see to be wrong with a composition. One pass samples the film and notes how each node
// looks (survey.go); each kind of finding has a file that judges those sightings, or else the model itself.
package checks

import (
	"context"
	"slices"

	common "caskfilm/common/checks"
	"caskfilm/engine/session"
	"caskfilm/flow/compile"
	"caskfilm/flow/edit"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/motion"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// Result is a page of findings, with the gravest first.
type Result struct {
	common.Result[Finding]
	// Unchecked says what could not be judged as closely as usual.
	Unchecked []string `json:"unchecked,omitempty"`
}

// checker is one check of one state.
type checker struct {
	view    edit.View
	scene   *evaluate.Scene
	painter *compile.SwatchPainter

	// film is the composition's whole frames.
	film  mediatime.Range
	rate  mediatime.Rate
	frame vector.Rect
	// unit is how many pixels stand for one at 1080p, for which the thresholds are written.
	unit float64

	// subjects has a parent before its children, and the root first.
	subjects []*subject
	byID     map[id.Node]*subject
	// slack is how far a length of time may be out, where a crowded film is sampled coarsely.
	slack mediatime.Ticks

	conditions map[conditionKey]*condition
	files      map[id.Asset]library.Presence
	probes     probes
	empty      []mediatime.Range
	findings   []Finding
	unchecked  []string
}

// Check looks for what would spoil the film.
func Check(ctx context.Context, call edit.Call, page session.Page) (Result, error) {
	v, err := call.ViewToMeasure(ctx)
	if err != nil {
		return Result{}, err
	}
	c, err := newChecker(ctx, v)
	if err != nil {
		return Result{}, err
	}
	for _, step := range []func(context.Context) error{c.survey, c.checkJumps, c.checkClicks} {
		if err := step(ctx); err != nil {
			return Result{}, err
		}
	}
	c.concludeConditions()
	c.checkFiles()
	c.checkSizes()
	c.checkReadingTimes()
	c.checkUnseen()
	c.checkEnding()
	c.checkEmptiness(c.checkCuts())

	slices.SortStableFunc(c.findings, compareFindings)
	ok := !slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Severity != Note })
	return Result{Result: common.NewResult(ok, c.scene.Composition.Duration, c.findings, page), Unchecked: c.unchecked}, nil
}

func newChecker(ctx context.Context, v edit.View) (*checker, error) {
	film, err := v.Frames(edit.RangeArg{})
	if err != nil {
		return nil, err
	}
	scene := v.Scene()
	c := &checker{
		view: v, scene: scene, painter: v.Renderer.NewSwatchPainter(ctx, v.Subject(), scene),
		film: film, rate: scene.Composition.Format.Rate, frame: scene.Frame(), unit: motion.Unit(scene.Frame().Size()),
		byID: map[id.Node]*subject{}, conditions: map[conditionKey]*condition{}, files: map[id.Asset]library.Presence{},
		probes: newProbes(film),
	}
	c.addSubject(scene.LocateAll(0).Root, nil)
	return c, nil
}

// frameFrom returns the first frame that is not before a time, or else the film's end.
func (c *checker) frameFrom(t mediatime.Ticks) mediatime.Ticks {
	return min(max(t, 0), c.film.End).Ceil(c.rate.Frame())
}
