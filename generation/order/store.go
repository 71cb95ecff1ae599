package order

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"caskfilm/engine/jobs"
	"caskfilm/generation/ledger"
	"caskfilm/internal/atomicfile"
	"caskfilm/internal/cache"
	"caskfilm/internal/home"
	"caskfilm/internal/id"
)

// Store is a user's orders: a folder for each that is open, and a record of each that is closed.
type Store struct {
	Ledger ledger.Ledger
	keys   home.Keys
	dir    string
	// beforeWrite is where tests crash.
	beforeWrite func()
}

// StoreOf returns a user's store.
func StoreOf(user home.Home) Store {
	return Store{Ledger: ledger.Of(user), keys: user.Keys(), dir: user.Path("orders"), beforeWrite: func() {}}
}

const lockExt, recordExt = ".lock", ".json"

func (s Store) folder(job jobs.ID) string { return filepath.Join(s.dir, "open", string(job)) }

func (s Store) openRecord(job jobs.ID) home.Document[Order] {
	return home.Document[Order]{Path: filepath.Join(s.folder(job), "order.json")}
}

func (s Store) closedRecord(job jobs.ID) home.Document[Order] {
	return home.Document[Order]{Path: filepath.Join(s.dir, "closed", string(job)+recordExt)}
}

// Find returns an order as it stands. It may close while it is being looked for.
func (s Store) Find(job jobs.ID) (o Order, found bool, err error) {
	if !id.Issued(id.Counters{job.Kind(): 1 << 62}, job) { // so it is safe in a path
		return o, false, nil
	}
	for _, record := range []home.Document[Order]{s.closedRecord(job), s.openRecord(job), s.closedRecord(job)} {
		if o, err = record.Read(); err != nil || o.Job != "" {
			return o, err == nil, err
		}
	}
	return o, false, nil
}

// ListOpen lists the orders that are not closed, oldest first, and any that a crash has left half removed.
func (s Store) ListOpen() []jobs.ID { return s.list("open", lockExt) }

// ListClosed lists the others.
func (s Store) ListClosed() []jobs.ID { return s.list("closed", recordExt) }

func (s Store) list(folder, ext string) (names []jobs.ID) {
	entries, _ := os.ReadDir(filepath.Join(s.dir, folder))
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ext); strings.HasPrefix(name, jobs.ID("").Kind()) {
			names = append(names, jobs.ID(name))
		}
	}
	slices.SortFunc(names, id.Compare)
	return slices.Compact(names)
}

// lock returns nil if another has the order.
func (s Store) lock(job jobs.ID) (*Claim, error) {
	if err := os.MkdirAll(filepath.Dir(s.folder(job)), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(s.folder(job) + lockExt)
	if mine, err := lock.TryLock(); !mine {
		return nil, err
	}
	// Its last owner may have removed the file after it was opened here, and a lock on that keeps nobody out.
	locked, err := lock.Stat()
	if named, gone := os.Stat(lock.Path()); err != nil || gone != nil || !os.SameFile(locked, named) {
		return nil, lock.Close()
	}
	return &Claim{Order: Order{Job: job}, store: s, lock: lock}, nil
}

// ErrTaken means that an order needs another id, as it does if the counter of ids has been deleted.
var ErrTaken = errors.New("that id is taken")

// Place records an order and holds its price. If its quote has bought a job already, there is no claim.
func (s Store) Place(o Order, model string, call cache.Key) (*Claim, error) {
	claim, err := s.lock(o.Job)
	if claim == nil {
		return nil, cmp.Or(err, ErrTaken)
	}
	if _, found, err := s.Find(o.Job); found || err != nil {
		claim.Release()
		return nil, ErrTaken
	}
	claim.Order = o
	claim.Step = Placed
	if o.Task != nil && len(o.Task.Request.Inputs) == 0 {
		claim.Step = Ready
	}
	if err := claim.save(); err != nil {
		claim.remove()
		return nil, err
	}
	if o.Quote == "" {
		return claim, nil
	}
	atomicfile.SyncFolder(filepath.Dir(s.folder(o.Job)))
	s.beforeWrite()
	charge := ledger.Charge{Job: o.Job, For: o.Label, Model: model, Amount: o.Price}
	entry, err := s.Ledger.Hold(ledger.Entry{Quote: o.Quote, Call: call, Charge: charge})
	if err != nil || entry.Job != o.Job {
		claim.remove()
		return nil, err
	}
	return claim, nil
}

// Claim takes over an open order. It returns nil if another has it, or if there is nothing left to do for it.
func (s Store) Claim(job jobs.ID) (*Claim, error) {
	claim, err := s.lock(job)
	if claim == nil {
		return nil, err
	}
	o, found, err := s.Find(job)
	if err == nil && found && o.Quote != "" && (o.Step == Placed || o.Step == Ready) {
		var accounts ledger.Accounts
		accounts, err = s.Ledger.Read()
		entry, _ := accounts.Find(o.Quote)
		found = entry.Job == job
	}
	if err != nil {
		claim.Release()
		return nil, err
	}
	if !found || o.Step == Closed {
		claim.remove()
		return nil, nil
	}
	claim.Order = o
	return claim, nil
}

func (s Store) cancelPath(job jobs.ID) string { return filepath.Join(s.folder(job), "cancel") }

// Cancel asks whoever has an order, now or later, to stop it.
func (s Store) Cancel(job jobs.ID) error {
	if err := os.WriteFile(s.cancelPath(job), nil, 0o600); !errors.Is(err, fs.ErrNotExist) { // it has closed
		return err
	}
	return nil
}

// Cancelled reports whether that has been asked.
func (s Store) Cancelled(job jobs.ID) bool { return exists(s.cancelPath(job)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// BeforeEachWrite returns a store that calls a function before each of its writes.
func (s Store) BeforeEachWrite(do func()) Store {
	s.beforeWrite = do
	return s
}

// LockPath is the file whose lock is the claim on an order.
func (s Store) LockPath(o Order) string { return s.folder(o.Job) + lockExt }
