package editor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/internal/project"
)

// delivery is what a job has made for a project. It is plain data, so that it can wait on the disk for the lease.
type delivery struct {
	Origin      project.Origin `json:"origin"`
	Arrivals    []arrival      `json:"arrivals,omitempty"`
	Collected   []collected    `json:"collected,omitempty"`
	Transcribed *transcribed   `json:"transcribed,omitempty"`
}

// apply can be repeated without harm, since a crash may come between the commit and forgetting the delivery.
func (d delivery) apply(e *Edit) error {
	if len(d.Arrivals) > 0 {
		e.admit(d.Arrivals)
	}
	e.useCopies(d.Collected)
	if d.Transcribed != nil {
		return e.attach(*d.Transcribed)
	}
	return nil
}

// heldFor is the folder of a project's waiting deliveries. A copy of a project made by hand has the same identity, so the path counts too.
func (e *Editor) heldFor(open *project.Project) string {
	return e.Home.Path("held", string(cache.KeyOf(open.Identity, open.Dir)))
}

// deliver adds a job's output to a project as one undo entry. If the project cannot be written to just now, the output is kept until it can.
func (c Call) deliver(ctx context.Context, open *project.Project, output delivery) (Report, error) {
	c.Ctx = ctx // the job's, since the call that started it is over
	report, err := c.commit(open, open.Contribute, output.apply)
	if !passing(err) {
		return report, err
	}
	held := home.Document[delivery]{Path: filepath.Join(c.heldFor(open), fmt.Sprintf("%d.json", time.Now().UnixNano()))}
	warning := fmt.Sprintf("The work is done and kept, and will be added when the project can be edited here again. For now: %v", err)
	return Report{Revision: open.Snapshot().Revision, Held: true, Warnings: []string{warning}}, held.Write(output)
}

// passing reports whether a commit that failed may well succeed later.
func passing(err error) bool {
	return fault.Is(err, fault.ReadOnly) || fault.Is(err, fault.NoProject) || fault.Is(err, fault.Busy) || fault.Is(err, fault.DiskFull)
}

// deliverHeld adds waiting output to the open project whenever it can.
func (e *Editor) deliverHeld(ctx context.Context) {
	for tick := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if open := e.Current(); open != nil {
			e.deliverTo(ctx, open)
		}
	}
}

func (e *Editor) deliverTo(ctx context.Context, open *project.Project) {
	dir := e.heldFor(open)
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		held := home.Document[delivery]{Path: filepath.Join(dir, file.Name())}
		output, err := held.Read()
		if err == nil {
			_, err = Call{Editor: e, Ctx: ctx, Origin: output.Origin}.commit(open, open.Contribute, output.apply)
		}
		if passing(err) || fault.Is(err, fault.Cancelled) {
			return
		} else if err != nil {
			e.Log.Warn().Err(err).Msgf("the waiting output of %q no longer fits the project, and was dropped", output.Origin.Label)
		}
		os.Remove(held.Path)
	}
}
