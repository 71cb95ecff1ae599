package editor

import (
	"context"
	"errors"
	"fmt"

	"caskfilm/engine/jobs"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/library/analysis"
)

// study is slow work towards an edit.
type study struct {
	analysis.Run
	view
	call Call
}

func (s study) sourceOf(name id.Asset) (*library.Source, error) {
	asset, err := s.Assets.Find(name)
	if err != nil {
		return nil, err
	}
	return s.call.source(s.Ctx, s.view, asset)
}

// slowly does work on a state of the project, and answers with a job if that takes too long.
func slowly[Result any](c Call, v view, query any, work func(study) (Result, error)) (Result, jobs.ID, error) {
	label := fmt.Sprintf("%s (%.8s)", c.Origin.Label, cache.KeyOf(v.dir, query))
	return jobs.Promptly(c.Ctx, c.Jobs, c.MaxWait, jobs.Kind{Name: "analysis"}, label, func(ctx context.Context, report func(jobs.Progress)) (Result, error) {
		progress := func(fraction float64) { report(jobs.Progress{Fraction: fraction, Stage: "analysing"}) }
		return work(study{analysis.Run{Ctx: c.analyses.Join(ctx), Cache: c.Cache, Progress: progress}, v, c})
	})
}

// plan is an edit that has been worked out. As a job's result it says only that the work is done.
type plan struct {
	Next  string `json:"next"`
	apply func(*Edit) error
}

// editAfter makes an edit that must listen first. That is done outside the commit, so that it holds up nobody,
// and again if the project has changed meanwhile, which is quick since what was heard is cached.
func (c Call) editAfter(query any, listen func(study) (func(*Edit) error, error)) (Report, error) {
	errMovedOn := fault.New(fault.Stale, "the project kept changing while its sound was being analysed; try again")
	for range 5 {
		v, err := c.writable()
		if err != nil {
			return Report{}, err
		}
		planned, job, err := slowly(c, v, query, func(s study) (plan, error) {
			apply, err := listen(s)
			return plan{"Call " + c.Origin.Tool + " again.", apply}, err
		})
		if err != nil {
			return Report{}, err
		} else if job != "" {
			return Report{}, fault.New(fault.Timeout, "the sound is still being analysed, as %s, so nothing has changed yet; wait for it with job_status, and then call again", job)
		}
		c.Expected = v.dir
		report, err := c.Edit(func(e *Edit) error {
			if e.Revision != v.Revision {
				return errMovedOn
			}
			return planned.apply(e)
		})
		if !errors.Is(err, errMovedOn) {
			return report, err
		}
	}
	return Report{}, errMovedOn
}
