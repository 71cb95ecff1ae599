package store

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/internal/fault"
)

// Difference is how a file differs from its [Mirror].
type Difference string

const (
	// Ahead means that the file has all of the copy's history, and later edits.
	Ahead Difference = "edited"
	// Apart means that the file is an earlier version, one that was edited apart, or another project.
	Apart      Difference = "replaced"
	Missing    Difference = "missing"
	Unreadable Difference = "unreadable"
)

func (d Difference) Error() string { return "the project's file is " + string(d) }

// asDifference tells what a failure to read the file says of it, if anything.
func asDifference(err error) error {
	switch {
	case fault.Is(err, fault.Damaged), fault.Is(err, fault.TooNew), fault.Is(err, fault.Denied), errors.Is(err, errOtherApp):
		return Unreadable
	case fault.Is(err, fault.NoProject): // it was replaced while it was being read
		return Apart
	}
	return err
}

// Untouched reports whether two looks at a path found the same file, with the same size and date. Either may be nil.
func Untouched(before, now fs.FileInfo) bool {
	return before != nil && now != nil && os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// agree returns a [Difference] unless the file has the copy's entities, and has lost nothing of its past. What the file has gained,
// such as a checkpoint, leaves a person nothing to choose, and the copy takes it up.
func agree(memory, disk *Reader, touched bool) error {
	descends, err := disk.descendsFrom(memory)
	if err != nil {
		return err
	}
	if !descends {
		return Apart
	}
	gained := disk.Revision != memory.Revision || !maps.Equal(disk.Counters, memory.Counters)
	if !touched && !gained {
		return nil
	}
	ours, err := memory.contentsAt(memory.Revision)
	if err != nil {
		return err
	}
	theirs, err := disk.contentsAt(disk.Revision)
	if err != nil {
		return err
	}
	switch same := ours.equal(theirs); {
	case !same && disk.Revision > memory.Revision:
		return Ahead
	case !same:
		return Apart
	case gained:
		return copyTables(memory, disk)
	}
	return nil
}

// descendsFrom reports whether r has all the revisions and checkpoints of another, and has given out all its ids.
func (r *Reader) descendsFrom(other *Reader) (bool, error) {
	if shared, err := r.shares(other, other.Revision); err != nil || !shared {
		return false, err
	}
	for kind, last := range other.Counters {
		if r.Counters[kind] < last {
			return false, nil
		}
	}
	lacking, err := r.lackingCheckpoints(other)
	return len(lacking) == 0, err
}

// shares reports whether a revision is the same one in r and in another.
func (r *Reader) shares(other *Reader, revision Revision) (bool, error) {
	ours, err := r.StampOf(revision)
	if err != nil {
		return false, err
	}
	theirs, err := other.StampOf(revision)
	return r.Identity == other.Identity && ours == theirs, err
}

// lackingCheckpoints lists those of another that r does not have, oldest first.
func (r *Reader) lackingCheckpoints(other *Reader) (lacking []Checkpoint, err error) {
	ours, err := r.Checkpoints()
	if err != nil {
		return nil, err
	}
	theirs, err := other.Checkpoints()
	if err != nil {
		return nil, err
	}
	for _, checkpoint := range slices.Backward(theirs) {
		shared, err := r.shares(other, checkpoint.Revision)
		if err != nil {
			return nil, err
		}
		if !shared || !slices.Contains(ours, checkpoint) {
			lacking = append(lacking, checkpoint)
		}
	}
	return lacking, nil
}

// contents is the body of every entity at one revision.
type contents map[name][]byte

func (r *Reader) contentsAt(revision Revision) (contents, error) {
	present, err := r.All()
	if err != nil {
		return nil, err
	}
	past, err := r.AsOf(revision)
	if err != nil {
		return nil, err
	}
	all := contents{}
	for _, row := range slices.Concat(present, past) {
		all[nameOf(row)] = row.Body
	}
	maps.DeleteFunc(all, func(_ name, body []byte) bool { return body == nil })
	return all, nil
}

func (c contents) equal(other contents) bool { return maps.EqualFunc(c, other, bytes.Equal) }

// changesTo returns the rows that turn c into other contents.
func (c contents) changesTo(other contents) (rows []entity.Row) {
	for key, body := range other {
		if !bytes.Equal(c[key], body) {
			rows = append(rows, entity.Row{Kind: key.kind, ID: key.id, Body: body})
		}
	}
	for key := range c {
		if other[key] == nil {
			rows = append(rows, entity.Row{Kind: key.kind, ID: key.id})
		}
	}
	return rows
}
