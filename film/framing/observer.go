// Package framing makes the choices that depend on what is in the picture: where a crop and a punch-in go, where text stands,
// and whether a face is cut off or covered. What it chooses is stored, so that rendering never looks.
package framing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"caskfilm/film/edit"
	"caskfilm/internal/id"
	"caskfilm/internal/process"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/decode"
	"caskfilm/library/faces"
	"caskfilm/library/subject"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/stabilise"
)

// Observer tells an edit what is in the footage, without ever making it wait. It notes each question that it cannot answer yet.
// The edit is then dropped, the footage is read outside the project's lock, and the edit is made again.
type Observer struct {
	glances    map[excerpt]glance
	studies    map[excerpt]study
	steadyings map[id.Modifier]*stabilise.Path
	// wantedGlances and wantedStudies are the open questions.
	wantedGlances, wantedStudies []excerpt
	// standIns are left to a job, once the edit has been made.
	standIns []standIn
}

// excerpt is some source time of a file.
type excerpt struct {
	asset id.Asset
	span  mediatime.Range
}

// glance is the faces in one frame of an excerpt.
type glance struct {
	at    mediatime.Ticks
	faces []raster.Rect
}

// study is all that happens in an excerpt, or why that is not known.
type study struct {
	subject.Study
	err error
}

func newObserver() *Observer {
	return &Observer{glances: map[excerpt]glance{}, studies: map[excerpt]study{}, steadyings: map[id.Modifier]*stabilise.Path{}}
}

func (o *Observer) waiting() bool { return len(o.wantedGlances)+len(o.wantedStudies) > 0 }

// maxRounds bounds how often an answer may lead to another question, or other edits may change the questions.
const maxRounds = 6

var errUnseen = errors.New("the footage has not been looked at yet")

// Edit makes an edit that asks about the footage. If that needs a long study the answer is a job, which makes the edit when it ends.
func Edit(ctx context.Context, c edit.Call, query any, apply func(*edit.Edit, *Observer) error) (edit.Report, error) {
	return observe(ctx, c, edit.AttemptEdit, query, apply)
}

// EditWithVersions is the [edit.Framer]: [Edit] for one that asks nothing itself.
func EditWithVersions(ctx context.Context, c edit.Call, commit edit.Attempt, apply func(*edit.Edit) error) (edit.Report, error) {
	return observe(ctx, c, commit, nil, func(e *edit.Edit, _ *Observer) error { return apply(e) })
}

func observe(
	ctx context.Context, c edit.Call, commit edit.Attempt, query any, apply func(*edit.Edit, *Observer) error,
) (edit.Report, error) {
	o, rounds := newObserver(), 0
	var asked edit.View
	attempt := func(ctx context.Context, c edit.Call) (edit.Report, error) {
		o.wantedGlances, o.wantedStudies, o.standIns = nil, nil, nil
		rounds++
		report, err := commit(ctx, c, func(e *edit.Edit) error {
			asked = e.View
			err := apply(e, o)
			if err == nil {
				err = o.settle(e)
			}
			if err == nil && o.waiting() && rounds < maxRounds {
				return errUnseen
			}
			return err
		})
		if err == nil {
			o.followLater(c, asked, &report)
		}
		return report, err
	}
	report, err := attempt(ctx, c)
	if !errors.Is(err, errUnseen) {
		return report, err
	}
	finish := func(ctx context.Context, a edit.Analysis) (edit.Report, error) {
		for {
			if len(o.wantedStudies) > 0 { // which may well answer the glances too
				o.takeStudies(ctx, a.Call, asked, a.Run)
			} else {
				o.takeGlances(ctx, a.Call, asked)
			}
			if report, err := attempt(ctx, a.Call); !errors.Is(err, errUnseen) {
				return report, err
			}
		}
	}
	if len(o.wantedStudies) > 0 && !c.InJob {
		if query == nil { // so that a call which is repeated finds its job, and no other call does
			query = fmt.Sprint(asked.Revision, o.wantedStudies)
		}
		return c.EditAsJob(ctx, asked, query, finish)
	}
	c.Expected = asked.Dir
	return finish(ctx, edit.Analysis{Run: quietRun(c), Call: c})
}

func quietRun(c edit.Call) analysis.Run {
	return analysis.Run{Cache: c.Cache, Progress: func(float64) {}}
}

// Read repeats some work until it has seen the frames that it asks about.
func Read(ctx context.Context, c edit.Call, v edit.View, work func(*Observer)) {
	o := newObserver()
	for range maxRounds {
		o.wantedGlances = nil
		if work(o); !o.waiting() {
			return
		}
		o.takeGlances(ctx, c, v)
	}
}

// study returns what happens in an excerpt, which is nothing until that has been seen.
func (o *Observer) study(of excerpt) (subject.Study, error) {
	found, ok := o.studies[of]
	if !ok {
		found.Study = subject.Study{Span: of.span, Frame: mediatime.Second}
		if !slices.Contains(o.wantedStudies, of) {
			o.wantedStudies = append(o.wantedStudies, of)
		}
	}
	return found.Study, found.err
}

// glance returns the faces in some frame of an excerpt, which are none until that has been seen.
func (o *Observer) glance(of excerpt) glance {
	middle := glance{at: middleOf(of.span)}
	for studied, found := range o.studies {
		if studied.asset == of.asset && studied.span.Contains(middle.at) {
			middle.faces = found.FacesAt(middle.at)
			return middle
		}
	}
	if found, ok := o.glances[of]; ok {
		return found
	}
	if !slices.Contains(o.wantedGlances, of) {
		o.wantedGlances = append(o.wantedGlances, of)
	}
	return middle
}

func (o *Observer) takeStudies(ctx context.Context, c edit.Call, v edit.View, run analysis.Run) {
	var total, done mediatime.Ticks
	for _, of := range o.wantedStudies {
		total += of.span.Length()
	}
	for _, of := range o.wantedStudies {
		var found study
		source, err := edit.Analysis{View: v, Call: c}.SourceOf(ctx, of.asset)
		if found.err = err; err == nil {
			found.Study, found.err = subject.Watch(ctx, run.Part(done.Over(total), (done+of.span.Length()).Over(total)), source, of.span)
		}
		o.studies[of] = found
		done += of.span.Length()
	}
	o.wantedStudies = nil
}

// takeGlances finds no face in a frame that cannot be read in good time. Missing media is not a reason to refuse a title.
func (o *Observer) takeGlances(ctx context.Context, c edit.Call, v edit.View) {
	const patience = 15 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	run, found := quietRun(c), make([]glance, len(o.wantedGlances))
	var glancing errgroup.Group
	glancing.SetLimit(process.Cores())
	for i, of := range o.wantedGlances {
		glancing.Go(func() error {
			found[i].at = middleOf(of.span)
			source, err := edit.Analysis{View: v, Call: c}.SourceOf(ctx, of.asset)
			if err != nil {
				return err
			}
			found[i].at = quickestFrame(source, of.span)
			seen, err := faces.At(ctx, run, source, found[i].at)
			for _, sighting := range seen {
				found[i].faces = append(found[i].faces, sighting.Box)
			}
			return err
		})
	}
	_ = glancing.Wait()
	for i, of := range o.wantedGlances {
		o.glances[of] = found[i]
	}
}

// quickestFrame prefers a key frame, which needs no others decoded, and which a later call is likely to ask for again.
func quickestFrame(source *decode.Source, span mediatime.Range) mediatime.Ticks {
	middle := middleOf(span)
	if source.Media.Kind != library.Video {
		return middle
	}
	for _, before := range []mediatime.Ticks{middle, span.End - 1} {
		entry, ok := source.Index.SeekPointFor(source.Index.FrameNumberAt(source.Media.Picture.Zero + before))
		if key := entry.First - source.Media.Picture.Zero; ok && span.Contains(key) {
			return key
		}
	}
	return middle
}

func middleOf(span mediatime.Range) mediatime.Ticks { return span.Start + span.Length()/2 }
