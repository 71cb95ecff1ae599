package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"caskfilm/engine/jobs"
	"caskfilm/engine/project"
	"caskfilm/generation/order"
	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/home"
)

// A job's result may find its project closed, leased to another machine or changed on disk. It then joins the project's queue, a folder
// with a file for each result, and is added when an engine has that project open and can write to it. A paid result's file only names
// its order, which stays the one record of what is owed and where it went.

// Envelope says who made a held result, and where its project was. An output's own fields are stored beside these.
type Envelope struct {
	Origin project.Origin `json:"origin"`
	Dir    string         `json:"dir"`
	// Order has the result, if it was ordered.
	Order jobs.ID `json:"order,omitempty"`
}

// Held is what a file of the queue is read into. It embeds an [Envelope], and each kind of output that the app has.
type Held interface{ envelope() *Envelope }

func (e *Envelope) envelope() *Envelope { return e }

// HeldWarning tells a caller that a result is held.
func HeldWarning(why error) string {
	return fmt.Sprintf("The work is done and kept, and will be added when the project can be edited here again. For now: %v", why)
}

// Transient reports whether a commit that failed may well succeed later.
func Transient(err error) bool {
	codes := []fault.Code{fault.ReadOnly, fault.ChangedOnDisk, fault.NoProject, fault.Busy, fault.DiskFull}
	return slices.ContainsFunc(codes, func(code fault.Code) bool { return fault.Is(err, code) })
}

// Hold keeps a job's output, which is a struct of plain data, until its project can take it.
func (c Call[S]) Hold(open *project.Project[S], output any) error {
	return c.queueOf(open.Identity).add(Envelope{Origin: c.Origin, Dir: open.Dir}, output)
}

// holdOrder gives an order's result a place in its project's queue, unless it has one.
func (s *Session[S]) holdOrder(o order.Order) error {
	queue := s.queueOf(o.For.Project)
	if slices.ContainsFunc(queue.list(), func(path string) bool { return strings.HasSuffix(path, queuedSuffix(o.Job)) }) {
		return nil
	}
	return queue.add(Envelope{Origin: originOf(o.For), Dir: o.For.Dir, Order: o.Job}, nil)
}

// addHeld adds the open project's results, oldest first. It stops at one that must wait, so that no later one passes it.
func (s *Session[S]) addHeld() {
	s.adding.Lock()
	defer s.adding.Unlock()
	open := s.Current()
	if open == nil {
		return
	}
	for _, path := range s.queueOf(open.Identity).list() {
		held := s.receiver.NewHeld()
		err := readHeld(path, held)
		if err == nil {
			err = s.addOne(open, held)
		}
		switch {
		case errors.Is(err, errPassedOver):
			continue
		case Transient(err), fault.Is(err, fault.Cancelled):
			return
		case err != nil:
			s.Log.Warn().Err(err).Msgf("the waiting output of %q no longer fits the project, and was dropped", held.envelope().Origin.Label)
		}
		os.Remove(path)
	}
}

// errPassedOver leaves a result in the queue, and lets later ones go first.
var errPassedOver = errors.New("the result cannot be added here just now")

func (s *Session[S]) addOne(open *project.Project[S], held Held) error {
	envelope := held.envelope()
	if !s.isAt(open, envelope.Dir) {
		return errPassedOver
	}
	if err := open.AcquireLease(s.lifetime); err != nil {
		return fault.New(fault.Busy, "%v", err) // whatever the cause, it is not this result's
	}
	if envelope.Order != "" {
		return s.addHeldOrder(envelope.Order)
	}
	return s.receiver.AddOutput(s.lifetime, Call[S]{Session: s, Origin: envelope.Origin}, open, held)
}

// heldQueue is the folder of one project's held results.
type heldQueue string

func (s *Session[S]) queueOf(identity string) heldQueue {
	return heldQueue(s.Own().Path("held", string(cache.KeyOf(identity))))
}

// queuedSuffix is what follows the time in a file's name.
func queuedSuffix(ordered jobs.ID) string {
	if ordered == "" {
		return ".json"
	}
	return "-" + string(ordered) + ".json"
}

func (q heldQueue) add(envelope Envelope, output any) error {
	var fields map[string]json.RawMessage
	for _, part := range []any{output, envelope} {
		encoded, err := json.Marshal(part)
		if err != nil {
			return err
		}
		if err := json.Unmarshal(encoded, &fields); err != nil {
			return err
		}
	}
	name := fmt.Sprint(time.Now().UnixNano(), queuedSuffix(envelope.Order))
	return home.Document[map[string]json.RawMessage]{Path: filepath.Join(string(q), name)}.Write(fields)
}

// list returns the files, oldest first.
func (q heldQueue) list() (paths []string) {
	files, _ := os.ReadDir(string(q))
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".json" {
			paths = append(paths, filepath.Join(string(q), file.Name()))
		}
	}
	return paths
}

func readHeld(path string, into Held) error {
	stored, err := os.ReadFile(path)
	if err != nil { // most likely another engine has just added it
		return errPassedOver
	}
	return json.Unmarshal(stored, into)
}
