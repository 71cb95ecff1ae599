package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/kballard/go-shellquote"

	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
)

// ifUnchanged runs a transaction on an [Unleased] project, unless its file has changed on disk.
func (p *Project[S]) ifUnchanged(ctx context.Context, body func(*store.Writer) error) error {
	if p.closed {
		return errClosed
	}
	if _, err := p.mirror.adoptRescues(p.Identity); err != nil { // first, so that their ids are not given out again
		return err
	}
	return p.mirror.note(p.mirror.Write(p.upToDate(ctx, body)))
}

// checkUnchanged returns the refusal that a write would get.
func (p *Project[S]) checkUnchanged() error {
	if p.closed {
		return errClosed
	}
	return p.mirror.note(p.mirror.Write(func(w *store.Writer) error { return p.catchUp(&w.Reader) }))
}

// Choice is what came of a person's choice between two versions.
type Choice struct {
	// Difference is how the file differed. If it is empty, there was nothing to choose.
	Difference store.Difference `json:"changed_on_disk,omitempty"`
	Revision   store.Revision   `json:"revision"`
	// Checkpoint has the version that was not chosen. If that could not be read, SetAside is where its file now is.
	Checkpoint *store.Checkpoint `json:"checkpoint,omitempty"`
	SetAside   string            `json:"set_aside,omitempty"`
	// Rescued have the versions that were still in memory when earlier processes ended.
	Rescued []store.Checkpoint `json:"rescued,omitempty"`
	// OtherProject means that the version on disk, now chosen, has another identity than the project was opened with.
	OtherProject bool `json:"-"`
}

// Choose makes one side the project, with its history, once the file has changed on disk. The other becomes a checkpoint.
// That is a person's decision, never an agent's.
func (p *Project[S]) Choose(ctx context.Context, side store.Side, who string) (choice Choice, err error) {
	if err := p.lock(ctx); err != nil {
		return choice, err
	}
	defer p.unlock()
	if p.mirror == nil {
		return choice, fault.Invalid("a project with a lease follows its file, so there is nothing to choose")
	}
	if err = p.checkUnchanged(); fault.Is(err, fault.ChangedOnDisk) {
		choice, err = p.mirror.choose(side, who, func(disk *store.Reader) error {
			_, err := p.readAll(disk)
			return err
		})
	}
	if err != nil {
		return choice, err
	}
	if choice.Rescued, err = p.mirror.adoptRescues(p.Identity); err != nil {
		return choice, errors.Join(err, p.store.Read(p.loadAll))
	}
	err = p.store.Read(func(r *store.Reader) error {
		choice.Revision, choice.OtherProject = r.Revision, r.Identity != p.Identity
		return p.loadAll(r)
	})
	return choice, err
}

func (m *mirror) choose(side store.Side, who string, check func(disk *store.Reader) error) (Choice, error) {
	choice := Choice{Difference: m.difference}
	other := store.Checkpoint{Name: "In memory before reload", Who: who, At: time.Now().UTC().Truncate(time.Second)}
	if side == store.InMemory {
		other.Name = "On disk before keep"
	}
	other, err := m.Choose(side, other, check)
	switch {
	case err == nil:
		choice.Checkpoint = &other
	case side == store.InMemory && (errors.Is(err, store.Missing) || errors.Is(err, store.Unreadable)):
		if err = os.MkdirAll(projectdir.Media(m.dir), 0o777); err == nil {
			choice.SetAside, err = m.PutBack()
		}
	}
	return choice, m.note(err)
}

// GiveWayTo tells a project that is about to be closed which takes its place. If that is itself in another folder, it has been moved,
// and needs no rescue.
func (p *Project[S]) GiveWayTo(next *Project[S]) {
	p.writeLock <- struct{}{}
	defer p.unlock()
	if p.mirror != nil && p.Identity == next.Identity && p.Snapshot().base().stamp == next.Snapshot().base().stamp {
		p.mirror.rescue.remove()
		p.mirror.rescue, p.mirror.rescues = nil, ""
	}
}

// RescueWarning tells whoever opens a project that a version of it was left in memory, or is empty.
func (p *Project[S]) RescueWarning() string {
	if p.mirror == nil {
		return ""
	}
	for _, path := range p.mirror.rescues.list(p.Dir, p.Identity) {
		if left := claimRescue(path); left != nil {
			left.release()
			return fmt.Sprintf("The project changed on disk while it was last open. If the file lacks the version that was then in memory, "+
				"that becomes a checkpoint with the next edit, or when a person runs `%s`.", shellquote.Join(p.mirror.program, "reload", p.Dir))
		}
	}
	return ""
}
