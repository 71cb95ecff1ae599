package store

import (
	"maps"

	"caskfilm/internal/id"
)

// graft keeps another version of the project within reach: its present becomes a checkpoint, and its own checkpoints come along.
// The writer's entities and undo stack stay as they are. From here on, neither version's ids or revisions are given out again.
func (w *Writer) graft(other *Reader, present Checkpoint) (Checkpoint, error) {
	checkpoints, err := w.lackingCheckpoints(other)
	if err != nil {
		return present, err
	}
	issued := maps.Clone(w.Counters)
	for kind, last := range other.Counters {
		w.Counters[kind] = max(w.Counters[kind], last)
	}
	for _, checkpoint := range checkpoints {
		if id.Issued(issued, checkpoint.ID) {
			checkpoint.ID = ""
		}
		if _, err := w.graftCheckpoint(other, checkpoint); err != nil {
			return present, err
		}
	}
	present.Revision = other.Revision
	if present, err = w.graftCheckpoint(other, present); err != nil {
		return present, err
	}
	return present, w.SaveCounters(w.Counters)
}

// graftCheckpoint adds one of another version's checkpoints, unless an earlier graft has. It gives an id to one that has none.
func (w *Writer) graftCheckpoint(other *Reader, checkpoint Checkpoint) (Checkpoint, error) {
	wanted, err := other.contentsAt(checkpoint.Revision)
	if err != nil {
		return checkpoint, err
	}
	if twin, found, err := w.findTwin(checkpoint, wanted); err != nil || found {
		return twin, err
	}
	known, err := w.had(checkpoint.Revision, wanted)
	if err != nil {
		return checkpoint, err
	}
	if !known {
		w.Revision = max(w.Revision, other.Revision)
		if checkpoint.Revision, err = w.passThrough(wanted); err != nil {
			return checkpoint, err
		}
	}
	if checkpoint.ID == "" {
		checkpoint.ID = id.Next[id.Checkpoint](w.Counters)
	}
	return checkpoint, w.AddCheckpoint(checkpoint)
}

// findTwin looks for a checkpoint with the same name, time and contents.
func (r *Reader) findTwin(checkpoint Checkpoint, wanted contents) (twin Checkpoint, found bool, err error) {
	all, err := r.Checkpoints()
	if err != nil {
		return twin, false, err
	}
	for _, twin := range all {
		if twin.Name != checkpoint.Name || !twin.At.Equal(checkpoint.At) {
			continue
		}
		if found, err := r.had(twin.Revision, wanted); err != nil || found {
			return twin, found, err
		}
	}
	return twin, false, nil
}

// had reports whether the project had these contents at a revision.
func (r *Reader) had(revision Revision, wanted contents) (bool, error) {
	if revision > r.Revision {
		return false, nil
	}
	then, err := r.contentsAt(revision)
	return then.equal(wanted), err
}

// passThrough makes a revision with other contents, and then one that takes it back. Neither is an undo entry. It returns the first.
func (w *Writer) passThrough(other contents) (Revision, error) {
	present, err := w.contentsAt(w.Revision)
	if err != nil {
		return 0, err
	}
	if err := w.advance(present.changesTo(other)); err != nil {
		return 0, err
	}
	passed := w.Revision
	return passed, w.advance(other.changesTo(present))
}
