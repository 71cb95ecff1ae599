package session

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"caskfilm/engine/project"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
)

// A job's result may find its project closed, or leased to another machine. It is then held on the disk, and added when an engine
// has that project open and can write to it. A paid result waits in its order, so that one record says both what is owed and where
// it went. Any other waits in a file of its own.

// Receiver adds jobs' results to an app's projects. A crash can come between the commit and forgetting the result,
// so adding one again must do no harm.
type Receiver[S project.State[S]] interface {
	// AddOutput commits what was given to [Call.Hold].
	AddOutput(ctx context.Context, c Call[S], open *project.Project[S], output json.RawMessage) error
	// AddGenerated commits an order's file, and returns the job's result.
	AddGenerated(ctx context.Context, c Call[S], open *project.Project[S], claim *order.Claim) (json.RawMessage, error)
	// DescribeHeld returns the job's result for as long as that cannot be done.
	DescribeHeld(claim *order.Claim, why error) json.RawMessage
}

// Receive sets the session's receiver. Unless it is for one command, it then goes on with the work that earlier engines left.
func (s *Session[S]) Receive(receiver Receiver[S]) {
	s.receiver = receiver
	if !s.OneOff {
		s.resumeOrders()
		s.every(s.RetryPause, s.resumeOrders)
		s.every(250*time.Millisecond, s.addHeldOutputs)
	}
}

// HeldWarning tells a caller that a result is held.
func HeldWarning(why error) string {
	return fmt.Sprintf("The work is done and kept, and will be added when the project can be edited here again. For now: %v", why)
}

// Transient reports whether a commit that failed may well succeed later.
func Transient(err error) bool {
	return fault.Is(err, fault.ReadOnly) || fault.Is(err, fault.NoProject) || fault.Is(err, fault.Busy) || fault.Is(err, fault.DiskFull)
}

// Output is what a job has made, as plain data. It embeds an [Envelope].
type Output interface{ envelope() *Envelope }

// Envelope says who made a held output, and where its project was.
type Envelope struct {
	Origin project.Origin `json:"origin"`
	Dir    string         `json:"dir"`
}

func (e *Envelope) envelope() *Envelope { return e }

// Hold keeps a job's output until its project can take it.
func (c Call[S]) Hold(open *project.Project[S], output Output) error {
	*output.envelope() = Envelope{c.Origin, open.Dir}
	path := filepath.Join(c.heldDir(open), fmt.Sprintf("%d.json", time.Now().UnixNano()))
	return home.Document[Output]{Path: path}.Write(output)
}

func (s *Session[S]) heldDir(open *project.Project[S]) string {
	return s.Own().Path("held", string(cache.KeyOf(open.Identity)))
}

// addHeldOutputs adds those of the open project, oldest first. It stops at one that must wait, so that no later one passes it.
func (s *Session[S]) addHeldOutputs() {
	open := s.Current()
	if open == nil {
		return
	}
	dir := s.heldDir(open)
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		path := filepath.Join(dir, file.Name())
		envelope, err := home.Document[Envelope]{Path: path}.Read()
		if err == nil {
			if !s.isAt(open, envelope.Dir) {
				continue
			}
			if open.AcquireLease(s.lifetime) != nil {
				return
			}
			err = s.addOutput(open, envelope.Origin, path)
		}
		if Transient(err) || fault.Is(err, fault.Cancelled) {
			return
		}
		if err != nil {
			s.Log.Warn().Err(err).Msgf("the waiting output of %q no longer fits the project, and was dropped", envelope.Origin.Label)
		}
		os.Remove(path)
	}
}

func (s *Session[S]) addOutput(open *project.Project[S], origin project.Origin, path string) error {
	output, err := home.Document[json.RawMessage]{Path: path}.Read()
	if err != nil {
		return err
	}
	return s.receiver.AddOutput(s.lifetime, Call[S]{Session: s, Origin: origin}, open, output)
}

// closeOrder closes an order that has succeeded or failed. One whose result its project cannot take yet stays open, and its job is done.
func (s *Session[S]) closeOrder(claim *order.Claim) error {
	if claim.Step == order.Failed || claim.Task == nil {
		return claim.Close(claim.Result)
	}
	open, err := s.projectFor(claim.For)
	if err != nil {
		return claim.HoldResult(s.receiver.DescribeHeld(claim, err))
	}
	call := Call[S]{Session: s, Origin: project.Origin{Label: claim.For.Label, Tool: claim.For.Tool, Who: claim.For.Who}}
	result, err := s.receiver.AddGenerated(context.WithoutCancel(s.lifetime), call, open, claim)
	if err != nil {
		s.retryAt.Store(claim.Job, time.Now().Add(60*s.RetryPause))
		return claim.HoldResult(s.receiver.DescribeHeld(claim, err))
	}
	return claim.Close(result)
}

// canAddResult reports whether it is time to try an order's held result again.
func (s *Session[S]) canAddResult(o order.Order) bool {
	if at, refused := s.retryAt.Load(o.Job); refused && time.Now().Before(at.(time.Time)) {
		return false
	}
	_, err := s.projectFor(o.For)
	return err == nil
}

// projectFor returns the open project, if it is a result's and can be written to.
func (s *Session[S]) projectFor(to order.Destination) (*project.Project[S], error) {
	open := s.Current()
	if open == nil || open.Identity != to.Project || !s.isAt(open, to.Dir) {
		return nil, fault.New(fault.NoProject, "%s is not open; project_open it, wherever it now is", to.Dir)
	}
	return open, open.AcquireLease(context.WithoutCancel(s.lifetime))
}

// isAt reports whether an open project is the one of its identity that was in a folder. A copy made by hand has the same identity,
// so one that is elsewhere counts only if that folder no longer has it: it has then been moved.
func (s *Session[S]) isAt(open *project.Project[S], dir string) bool {
	if dir == open.Dir {
		return true
	}
	if _, isCopy := s.copies.Load(dir); isCopy {
		return false
	}
	other, err := s.Format.Open(dir)
	if err != nil {
		return fault.Is(err, fault.NotFound)
	}
	defer other.Close()
	if other.Identity == open.Identity && other.Dir != open.Dir {
		s.copies.Store(dir, true)
		return false
	}
	return true
}
