package editor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"caskfilm/engine/project"
	"caskfilm/film"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
)

// delivery is what a job has made for a project. It is plain data, so that it can wait on the disk for the lease.
type delivery struct {
	Origin project.Origin `json:"origin"`
	// Dir is where its project was.
	Dir         string       `json:"dir"`
	Arrivals    []arrival    `json:"arrivals,omitempty"`
	Collected   []collected  `json:"collected,omitempty"`
	Transcribed *transcribed `json:"transcribed,omitempty"`
	Rendered    *rendering   `json:"rendered,omitempty"`
}

// apply can be repeated without harm, since a crash may come between the commit and forgetting the delivery.
func (d delivery) apply(e *Edit) error {
	if len(d.Arrivals) > 0 {
		e.admit(d.Arrivals)
	}
	e.useCopies(d.Collected)
	if d.Rendered != nil {
		return e.useRender(*d.Rendered)
	}
	if d.Transcribed != nil {
		return e.attach(*d.Transcribed)
	}
	return nil
}

// heldFor is the folder of a project's waiting deliveries.
func (e *Editor) heldFor(open *film.Project) string {
	return e.Home.Path("held", string(cache.KeyOf(open.Identity)))
}

// deliver adds a job's output to a project as one undo entry. If the project cannot be written to just now, the output is kept until it can.
func (c Call) deliver(ctx context.Context, open *film.Project, output delivery) (Report, error) {
	c.Ctx = ctx // the job's, since the call that started it is over
	report, err := c.commit(open, open.Contribute, output.apply)
	if !passing(err) {
		return report, err
	}
	held := home.Document[delivery]{Path: filepath.Join(c.heldFor(open), fmt.Sprintf("%d.json", time.Now().UnixNano()))}
	report, output.Dir = heldReport(err), open.Dir
	report.Revision = open.Snapshot().Revision
	return report, held.Write(output)
}

func heldReport(why error) Report {
	return Report{Held: true, Warnings: []string{fmt.Sprintf("The work is done and kept, and will be added when the project can be edited here again. For now: %v", why)}}
}

// passing reports whether a commit that failed may well succeed later.
func passing(err error) bool {
	return fault.Is(err, fault.ReadOnly) || fault.Is(err, fault.NoProject) || fault.Is(err, fault.Busy) || fault.Is(err, fault.DiskFull)
}

// deliverHeld adds waiting output to the open project, if it can.
func (e *Editor) deliverHeld() {
	open := e.Current()
	if open == nil {
		return
	}
	dir := e.heldFor(open)
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		held := home.Document[delivery]{Path: filepath.Join(dir, file.Name())}
		output, err := held.Read()
		if err == nil && !e.isAt(open, output.Dir) {
			continue
		} else if err == nil {
			_, err = Call{Editor: e, Ctx: e.life, Origin: output.Origin}.commit(open, open.Contribute, output.apply)
		}
		if passing(err) || fault.Is(err, fault.Cancelled) {
			return
		} else if err != nil {
			e.Log.Warn().Err(err).Msgf("the waiting output of %q no longer fits the project, and was dropped", output.Origin.Label)
		}
		os.Remove(held.Path)
	}
}

// isAt reports whether an open project is the one of its identity that was in a folder. A copy made by hand has the same identity,
// so one that is elsewhere counts only if that folder no longer has it: it has then been moved.
func (e *Editor) isAt(open *film.Project, dir string) bool {
	if dir == open.Dir {
		return true
	} else if _, twin := e.twins.Load(dir); twin {
		return false
	}
	other, err := film.Format.Open(dir)
	if err != nil {
		return fault.Is(err, fault.NotFound)
	}
	defer other.Close()
	if other.Identity == open.Identity && other.Dir != open.Dir {
		e.twins.Store(dir, true)
		return false
	}
	return true
}
