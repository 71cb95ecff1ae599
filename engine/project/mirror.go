package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/kballard/go-shellquote"

	"caskfilm/engine/projectdir"
	"caskfilm/engine/store"
	"caskfilm/internal/fault"
)

// mirror is this process's side of an [Unleased] project. It remembers no refusal: a file that comes back as it was has not changed.
type mirror struct {
	*store.Mirror
	dir, program string
	// difference is what the latest comparison found, and watched the file that the watcher last compared.
	difference store.Difference
	watched    fs.FileInfo

	rescues Rescues
	// rescue is the copy on disk of what is in memory, for as long as the file lacks that.
	rescue *rescue
}

// openMirror reads a project's file. If that is gone or damaged, it goes on from where the last process to have it open left off.
func openMirror(dir string, format store.Format, rescues Rescues) (*mirror, error) {
	m := &mirror{dir: dir, program: format.App.Program, rescues: rescues}
	file := projectdir.File(dir)
	_, err := Folder(format.App, dir)
	if err == nil {
		m.Mirror, err = store.OpenMirror(file, file, format)
	}
	if !fault.Is(err, fault.NotFound) && !fault.Is(err, fault.Damaged) {
		return m, err
	}
	if m.rescue = rescues.claimNewest(dir); m.rescue == nil {
		return nil, err
	}
	if m.Mirror, err = store.OpenMirror(m.rescue.path, file, format); err != nil {
		m.rescue.release()
	}
	return m, err
}

// watch compares the file if it has been touched, so that what it has lost is rescued before anyone asks.
func (m *mirror) watch() {
	now, _ := os.Stat(projectdir.File(m.dir))
	if store.Untouched(m.watched, now) {
		return
	}
	if err := m.note(m.Compare()); err == nil || fault.Is(err, fault.ChangedOnDisk) {
		m.watched = now
	}
}

// note acts on the outcome of a comparison or a write, and returns it as a caller should hear it.
func (m *mirror) note(err error) error {
	difference, differs := errors.AsType[store.Difference](err)
	if err != nil && !differs {
		return err
	}
	m.difference = difference
	if !differs || difference == store.Ahead {
		m.rescue.remove()
		m.rescue = nil
	} else if m.rescue == nil {
		m.rescue, _ = m.rescues.save(m.dir, m.Mirror) // close tries again, and reports a failure
	}
	if differs {
		return m.refusal()
	}
	return nil
}

func (m *mirror) refusal() error {
	reload, keep := shellquote.Join(m.program, "reload", m.dir), shellquote.Join(m.program, "keep", m.dir)
	choice := fmt.Sprintf("`%s` takes the version on disk, and `%s` the one in memory. The other stays as a checkpoint", reload, keep)
	var cause string
	switch m.difference {
	case store.Ahead:
		cause = "it has been edited elsewhere"
	case store.Apart:
		cause = "its file is now another version"
	case store.Missing:
		cause = "its file is gone (if the folder was moved, project_open it where it is now)"
		choice = fmt.Sprintf("`%s` puts back the version in memory, and `%s` takes another once there is one", keep, reload)
	case store.Unreadable:
		cause = "its file can no longer be read (it may be half synced, in conflict, or from a newer version)"
		choice = fmt.Sprintf("`%s` sets it aside and puts back the version in memory, and `%s` takes it once it is mended", keep, reload)
	}
	return fault.New(fault.ChangedOnDisk, "the project changed on disk while it was open here: %s. Nothing was written. "+
		"Reads, looks and exports go on from memory. A person must choose: %s", cause, choice)
}

// close leaves a rescue behind if the file lacks what is in memory.
func (m *mirror) close() (err error) {
	m.watched = nil
	m.watch()
	if m.rescue == nil && m.difference != "" && m.difference != store.Ahead {
		m.rescue, err = m.rescues.save(m.dir, m.Mirror)
	}
	m.rescue.release()
	return errors.Join(err, m.Memory.Close())
}

// adoptRescues makes checkpoints of the rescues that closed or killed processes have left of a project.
func (m *mirror) adoptRescues(identity string) (adopted []store.Checkpoint, err error) {
	for _, path := range m.rescues.list(m.dir, identity) {
		left := claimRescue(path)
		if left == nil {
			continue
		}
		checkpoint, err := m.Adopt(path, store.Checkpoint{Name: "Rescued when the file changed on disk", Who: m.program, At: left.at})
		if fault.Is(err, fault.Damaged) || fault.Is(err, fault.TooNew) { // it is left for a person, and must not stop all edits
			left.release()
			continue
		}
		if err != nil {
			left.release()
			return adopted, m.note(err)
		}
		left.remove()
		if checkpoint != nil {
			adopted = append(adopted, *checkpoint)
		}
	}
	return adopted, nil
}
