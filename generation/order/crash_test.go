package order_test

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/generation"
	"caskfilm/generation/ledger"
	"caskfilm/generation/order"
	"caskfilm/generation/provider"
	"caskfilm/internal/cache"
	"caskfilm/internal/home"
	"caskfilm/internal/money"
	"caskfilm/library/probe"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// scenario is an order, from its placing to its closing, in a process that may die.
type scenario struct {
	t        *testing.T
	user     home.Home
	services *testenv.Services
	order    order.Order
	// received counts the times that the result was there to be added to a project.
	received int
}

func newScenario(t *testing.T, name generation.ModelID) *scenario {
	l := &scenario{t: t, user: home.At(t.TempDir()), services: testenv.NewServices(t)}
	l.services.Install(l.user)
	ledger.Of(l.user).SetBudget(money.Dollar)
	catalog := testkit.Must(generation.Load(l.user.Path("models.json"), provider.Protocols()))(t)
	model := testkit.Must(catalog.Find(name))(t)
	intent := generation.Intent{Request: generation.Request{Kind: model.Kind, Prompt: "Go"}, FrameRatio: 1}
	task := catalog.Task(model, testkit.Must(model.Fit(intent))(t))
	offer := generation.Offer{Price: task.Price()}
	l.order = order.Order{Job: "job_1", Quote: offer.Quote(), Offer: offer, Task: &task}
	return l
}

// run places the order or takes it up, and dies before its nth write, if there is one. It reports whether it died.
func (l *scenario) run(place bool, nth int) (died bool) {
	store := order.StoreOf(l.user).BeforeEachWrite(func() {
		nth--
		if nth == 0 {
			died = true
			runtime.Goexit()
		}
	})
	renders := cache.New(l.user.Cache, 1<<30)
	done := make(chan error, 1)
	go func() {
		defer close(done)
		var claim *order.Claim
		var err error
		if place {
			claim, err = store.Place(l.order, "", "")
		} else {
			claim, err = store.Claim(l.order.Job)
		}
		if claim != nil {
			driver := order.Driver{Prober: probe.NewProber(renders), Cache: renders, RetryPause: time.Millisecond}
			err = driver.Drive(l.t.Context(), claim, nil, func(string) {})
		}
		if claim != nil && err == nil {
			if info, err := os.Stat(claim.ResultPath()); err == nil && info.Size() > 0 && claim.Step == order.Succeeded {
				l.received++
			}
			err = claim.Close(nil)
		}
		done <- err
	}()
	if err := <-done; err != nil {
		l.t.Fatal(err)
	} else if died {
		os.Remove(store.LockPath(l.order)) // which frees it, as a real death does
	}
	return died
}

func (l *scenario) entry() ledger.Entry {
	entry, _ := testkit.Must(ledger.Of(l.user).Read())(l.t).Find(l.order.Quote)
	return entry
}

// check holds what must be so at any moment, and at the end.
func (l *scenario) check(ended bool) error {
	store, entry, taken := order.StoreOf(l.user), l.entry(), l.services.Taken()
	o, found, err := store.Find(l.order.Job)
	counted := entry.State == ledger.Charged || entry.State == ledger.Unconfirmed
	switch {
	case err != nil:
		return err
	case taken > 1:
		return errors.New("it was sent twice")
	case taken == 1 && entry.State != ledger.Held && !counted:
		return errors.New("it was sent, and does not count against the budget")
	case entry.State == ledger.Held && (ended || !found || o.Step == order.Closed):
		return errors.New("its hold will never be settled")
	case ended && (entry.State == ledger.Charged) != (l.received > 0):
		return fmt.Errorf("it is %q, and its result was received %d times", entry.State, l.received)
	case ended && len(store.ListOpen()) > 0:
		return errors.New("it left files behind")
	}
	return nil
}

func TestACrashBeforeAnyWriteEndsInOneChargeOrNone(t *testing.T) {
	for model, want := range map[generation.ModelID]string{
		// The one write that cannot be made up for is that of the answer to the submit.
		"fal/nano-banana-2":  "[  charged unconfirmed charged charged charged charged charged charged charged]",
		"openai/gpt-image-2": "[  charged unconfirmed charged charged charged charged charged charged]",
	} {
		t.Run(string(model), func(t *testing.T) {
			testkit.Slow(t)
			t.Parallel()
			var outcomes []ledger.State
			for nth := 1; ; nth++ {
				l := newScenario(t, model)
				if !l.run(true, nth) {
					break
				}
				// Under stress, the process that takes over gets one write further each time before it too dies.
				for again := testkit.Stress(-1, 1); ; again++ {
					if err := l.check(false); err != nil {
						t.Fatalf("after a crash before write %d, %v", nth, err)
					} else if !l.run(false, again) {
						break
					}
				}
				if err := l.check(true); err != nil {
					t.Fatalf("in the end, after a crash before write %d, %v", nth, err)
				}
				outcomes = append(outcomes, l.entry().State)
			}
			if fmt.Sprint(outcomes) != want && testkit.Stress(0, 1) == 0 {
				t.Errorf("the crashes ended in %q", outcomes)
			}
		})
	}
}

func TestOnlyOneHasAnOrder(t *testing.T) {
	l := newScenario(t, "fal/nano-banana-2")
	store := order.StoreOf(l.user)
	claim := testkit.Must(store.Place(l.order, "", ""))(t)
	if other := testkit.Must(store.Claim(l.order.Job))(t); other != nil {
		t.Fatal("two have it")
	}
	claim.Release()
	if _, err := store.Place(l.order, "", ""); !errors.Is(err, order.ErrTaken) {
		t.Fatalf("its id was given out again: %v", err)
	}
	testkit.Must(store.Claim(l.order.Job))(t).Release()
	if _, found, err := store.Find("../open/job_1"); found || err != nil {
		t.Errorf("an id was taken for a path: %v", err)
	}
}
