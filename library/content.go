package library

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"os"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
)

// Content is the SHA-256 of a whole file, in hexadecimal. It is what makes two files the same media.
type Content string

// hasher reads each state of a file through once.
type hasher struct {
	recent *lru.Cache[cache.Key, Fingerprint]
	stored *cache.Cache

	mu sync.Mutex
	// pending has the huge files that are being hashed or are waiting to be.
	pending map[fileState]*hashing
	// turn lets one be hashed at a time, which is as fast as a disk goes and leaves the other cores alone.
	turn chan struct{}
}

type hashing struct {
	// hurry lets it start out of turn, because someone is waiting.
	hurry func()
	done  chan struct{}
	found Fingerprint
	err   error
}

// contents serves the whole process, since what a file holds depends on no project.
var contents = newHasher()

func newHasher() *hasher {
	recent, _ := lru.New[cache.Key, Fingerprint](4 * MaxImport) // fails only for a size below one
	return &hasher{recent: recent, pending: map[fileState]*hashing{}, turn: make(chan struct{}, 1)}
}

// RememberIn keeps files' hashes for later runs. A program calls it before it reads any media.
func RememberIn(facts *cache.Cache) { contents.stored = facts }

func (h *hasher) recall(key cache.Key) (known Fingerprint, ok bool) {
	if known, ok = h.recent.Get(key); ok || h.stored == nil {
		return known, ok
	}
	if text, ok := h.stored.Bytes(key); !ok || json.Unmarshal(text, &known) != nil {
		return Fingerprint{}, false
	}
	h.recent.Add(key, known)
	return known, true
}

func (h *hasher) knows(key cache.Key) bool {
	_, known := h.recall(key)
	return known
}

func (h *hasher) remember(key cache.Key, found Fingerprint) {
	h.recent.Add(key, found)
	if text, err := json.Marshal(found); err == nil && h.stored != nil {
		_ = h.stored.PutBytes(key, text) // or else the file is read again
	}
}

// firstSeen names what a path held when it was first hashed with some samples and a date. That completes an asset that has only those.
func firstSeen(path string, sampled Fingerprint) cache.Key {
	return cache.KeyOf("first", path, sampled)
}

// seenUnhashed marks a huge file whose hashing was begun on this machine. A short command may end before that does.
func seenUnhashed(path string, sampled Fingerprint) cache.Key {
	return cache.KeyOf("begun", path, sampled)
}

// hash adds the content to a file's samples.
func (h *hasher) hash(state fileState, sampled Fingerprint) (Fingerprint, error) {
	settled := state.unsettled() == 0
	file, err := os.Open(state.Path)
	if err != nil {
		return Fingerprint{}, err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return Fingerprint{}, err
	}
	after, err := stateOf(state.Path)
	if err != nil {
		return Fingerprint{}, err
	}
	if after.Size != state.Size || after.Modified != state.Modified {
		return Fingerprint{}, fault.New(fault.BadMedia, "%s is still being written; try again when it is whole", state.Path)
	}
	found := sampled
	found.Content = Content(hex.EncodeToString(sum.Sum(nil)))
	if !h.knows(firstSeen(state.Path, sampled)) {
		h.remember(firstSeen(state.Path, sampled), found)
	}
	if settled && after == state {
		h.remember(state.key(), found)
	}
	return found, nil
}

// enqueue has a file hashed in the background, unless it is being already.
func (h *hasher) enqueue(state fileState, sampled Fingerprint) *hashing {
	h.mu.Lock()
	defer h.mu.Unlock()
	if job := h.pending[state]; job != nil {
		return job
	}
	h.remember(seenUnhashed(state.Path, sampled), sampled)
	urgent := make(chan struct{})
	job := &hashing{hurry: sync.OnceFunc(func() { close(urgent) }), done: make(chan struct{})}
	h.pending[state] = job
	go func() {
		select {
		case h.turn <- struct{}{}:
			defer func() { <-h.turn }()
		case <-urgent:
		}
		time.Sleep(state.unsettled())
		job.found, job.err = h.hash(state, sampled)
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.pending, state)
		close(job.done)
	}()
	return job
}

// await waits for a huge file's content. The work goes on if the caller gives up.
func (h *hasher) await(ctx context.Context, state fileState, sampled Fingerprint) (Fingerprint, error) {
	if err := ctx.Err(); err != nil {
		return Fingerprint{}, err
	}
	job := h.enqueue(state, sampled)
	job.hurry()
	select {
	case <-job.done:
		return job.found, job.err
	case <-ctx.Done():
		return Fingerprint{}, ctx.Err()
	}
}
