package session

import (
	"context"
	"encoding/json"
	"time"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/generation/order"
	"caskfilm/internal/fault"
)

// Receiver adds jobs' results to an app's projects. A crash can come between the commit and forgetting the result,
// so adding one again must do no harm.
type Receiver[S project.State[S]] interface {
	// NewHeld returns an empty value, into which any output that was given to [Call.Hold] can be read.
	NewHeld() Held
	// AddOutput commits the output in such a value.
	AddOutput(ctx context.Context, c Call[S], open *project.Project[S], held Held) error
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
		s.every(250*time.Millisecond, s.addHeld)
	}
}

// isHeld reports whether all that is left of an order is to add its result.
func isHeld(o order.Order) bool { return o.Step == order.Succeeded && o.Task != nil && o.Result != nil }

func originOf(to order.Destination) project.Origin {
	return project.Origin{Label: to.Label, Tool: to.Tool, Who: to.Who}
}

// closeOrder closes an order that has succeeded or failed. One whose result its project cannot take yet is held, and its job is done.
func (s *Session[S]) closeOrder(claim *order.Claim) error {
	if claim.Step == order.Failed || claim.Task == nil {
		return claim.Close(claim.Result)
	}
	result, why := s.addGenerated(claim)
	if why == nil {
		return claim.Close(result)
	}
	if err := claim.HoldResult(s.receiver.DescribeHeld(claim, why)); err != nil {
		return err
	}
	return s.holdOrder(claim.Order)
}

func (s *Session[S]) addGenerated(claim *order.Claim) (json.RawMessage, error) {
	ctx, open := context.WithoutCancel(s.lifetime), s.Current()
	if open == nil || open.Identity != claim.For.Project || !s.isAt(open, claim.For.Dir) {
		return nil, fault.New(fault.NoProject, "%s is not open; project_open it, wherever it now is", claim.For.Dir)
	}
	if err := open.AcquireLease(ctx); err != nil {
		return nil, err
	}
	result, err := s.receiver.AddGenerated(ctx, Call[S]{Session: s, Origin: originOf(claim.For)}, open, claim)
	if err != nil { // each try copies the file
		s.retryAt.Store(claim.Job, time.Now().Add(60*s.RetryPause))
	}
	return result, err
}

// addHeldOrder returns nil once an order is no longer held. What has been paid for is never dropped, so any failure only passes it over.
func (s *Session[S]) addHeldOrder(name jobs.ID) error {
	if at, refused := s.retryAt.Load(name); refused && time.Now().Before(at.(time.Time)) {
		return errPassedOver
	}
	if claim, _ := s.Orders.Claim(name); claim != nil { // job_status reports what cannot be read
		defer claim.Release()
		if isHeld(claim.Order) && s.owns(claim.Order) && s.closeOrder(claim) != nil {
			return errPassedOver
		}
	}
	if o, found, err := s.Orders.Find(name); err != nil || found && isHeld(o) {
		return errPassedOver
	}
	return nil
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
