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

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/lru"
)

// Content is the SHA-256 of a whole file, in hexadecimal. It is what makes two files the same media.
type Content string

// hasher reads each state of a file through once.
type hasher struct {
	recent lru.Cache[cache.Key, Fingerprint]
	disk   *cache.Cache

	mu sync.Mutex
	// pending has the large files that are being hashed or are waiting to be.
	pending map[fileState]*hashJob
	// slot lets one be hashed at a time, which is as fast as a disk goes and leaves the other cores alone.
	slot chan struct{}
}

type hashJob struct {
	// startNow lets it start out of turn, because someone is waiting.
	startNow func()
	done     chan struct{}
	found    Fingerprint
	err      error
}

// hashes serves the whole process, since what a file holds depends on no project.
var hashes = newHasher()

func newHasher() *hasher {
	recent := lru.New[cache.Key, Fingerprint](4 * MaxImport)
	return &hasher{recent: recent, pending: map[fileState]*hashJob{}, slot: make(chan struct{}, 1)}
}

// SetCache keeps files' hashes for later runs. A program calls it before it reads any media.
func SetCache(disk *cache.Cache) { hashes.disk = disk }

func (h *hasher) lookup(key cache.Key) (known Fingerprint, ok bool) {
	known, ok = h.recent.Get(key)
	if ok || h.disk == nil {
		return known, ok
	}
	if text, ok := h.disk.Bytes(key); !ok || json.Unmarshal(text, &known) != nil {
		return Fingerprint{}, false
	}
	h.recent.Add(key, known)
	return known, true
}

func (h *hasher) has(key cache.Key) bool {
	_, known := h.lookup(key)
	return known
}

func (h *hasher) store(key cache.Key, found Fingerprint) {
	h.recent.Add(key, found)
	if text, err := json.Marshal(found); err == nil && h.disk != nil {
		_ = h.disk.PutBytes(key, text) // or else the file is read again
	}
}

// firstHashKey names what a path held when it was first hashed with some samples and a date. That completes an asset that has only those.
func firstHashKey(path string, sampled Fingerprint) cache.Key {
	return cache.KeyOf("first", path, sampled)
}

// hashStartedKey marks a large file whose hashing was begun on this machine. A short command may end before that does.
func hashStartedKey(path string, sampled Fingerprint) cache.Key {
	return cache.KeyOf("begun", path, sampled)
}

// hash adds the content to a file's samples.
func (h *hasher) hash(state fileState, sampled Fingerprint) (Fingerprint, error) {
	settled := state.settleDelay() == 0
	file, err := os.Open(state.Path)
	if err != nil {
		return Fingerprint{}, err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return Fingerprint{}, err
	}
	after, err := statFile(state.Path)
	if err != nil {
		return Fingerprint{}, err
	}
	if after.Size != state.Size || after.Modified != state.Modified {
		return Fingerprint{}, fault.New(fault.BadMedia, "%s is still being written; try again when it is whole", state.Path)
	}
	found := sampled
	found.Content = Content(hex.EncodeToString(sum.Sum(nil)))
	if !h.has(firstHashKey(state.Path, sampled)) {
		h.store(firstHashKey(state.Path, sampled), found)
	}
	if settled && after == state {
		h.store(state.key(), found)
	}
	return found, nil
}

// enqueue has a file hashed in the background, unless it is being already.
func (h *hasher) enqueue(state fileState, sampled Fingerprint) *hashJob {
	h.mu.Lock()
	defer h.mu.Unlock()
	if job := h.pending[state]; job != nil {
		return job
	}
	h.store(hashStartedKey(state.Path, sampled), sampled)
	urgent := make(chan struct{})
	job := &hashJob{startNow: sync.OnceFunc(func() { close(urgent) }), done: make(chan struct{})}
	h.pending[state] = job
	go func() {
		select {
		case h.slot <- struct{}{}:
			defer func() { <-h.slot }()
		case <-urgent:
		}
		time.Sleep(state.settleDelay())
		job.found, job.err = h.hash(state, sampled)
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.pending, state)
		close(job.done)
	}()
	return job
}

// await waits for a large file's content. The work goes on if the caller gives up.
func (h *hasher) await(ctx context.Context, state fileState, sampled Fingerprint) (Fingerprint, error) {
	if err := ctx.Err(); err != nil {
		return Fingerprint{}, err
	}
	job := h.enqueue(state, sampled)
	job.startNow()
	select {
	case <-job.done:
		return job.found, job.err
	case <-ctx.Done():
		return Fingerprint{}, ctx.Err()
	}
}
