package film_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
)

func TestAProjectThatIsMovedWhileOpenIsLeftAlone(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	path := r.Editor.Current().Dir
	watcher := testkit.Must(film.Format.Open(path))(t)
	defer watcher.Close()
	os.Rename(path, r.Path("Old.cask"))
	r.Refuses("timeline_get", nil, fault.NoProject, "was moved")

	// Another project takes the path, and its journal must never be played back into the first.
	other := filmtest.In(t, r.Dir, session.Options{})
	other.Start(nil)
	for i := range 200 {
		var reading sync.WaitGroup
		reading.Go(func() {
			for range 20 {
				if _, err := watcher.History(0, 1); !fault.Is(err, fault.NoProject) {
					t.Errorf("the moved file was read: %v", err)
				}
			}
		})
		other.Do("project_set_brief", args{"brief": fmt.Sprint(i)})
		reading.Wait()
	}
	r.Contains(r.JSON("project_open", args{"path": "Old.cask"}), `"revision":2`, `"duration":3`, `"writable":true`)
}

func TestACopyWrittenOverTheFileIsReadAfresh(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	file := filepath.Join(r.Editor.Current().Dir, "project.db")
	testenv.Copy(t, file, r.Path("Copy.cask/project.db"))
	other := filmtest.In(t, r.Dir, session.Options{OneOff: true})
	other.Do("project_open", args{"path": "Copy.cask"})
	testkit.Must(other.Editor.Current(), other.Editor.Current().TakeLease(t.Context()))(t)
	other.Do("clip_delete", args{"clip_ids": "clip_1"})
	other.Do("project_set_brief", args{"brief": "the copy"})
	want := other.JSON("timeline_get", nil)
	other.Do("project_close", nil)

	r.Do("clip_add", args{"asset_id": "asset_1"})
	testenv.Copy(t, r.Path("Copy.cask/project.db"), file)
	testkit.Eventually(t, "the copy is seen", func() bool { return r.JSON("timeline_get", nil) == want })
}

func TestEditsThatWaitedInVainAreNeverMadeLater(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	hog := testkit.Must(sql.Open("sqlite", "file:"+filepath.Join(r.Editor.Current().Dir, "project.db")+"?_txlock=immediate"))(t)
	defer hog.Close()
	lock := testkit.Must(hog.Begin())(t)
	var queue sync.WaitGroup
	for range 13 {
		queue.Go(func() {
			if err := r.Try("track_add", args{"kind": "video"}); !fault.Is(err, fault.Busy) {
				t.Errorf("a queued edit gave %v", err)
			}
		})
	}
	queue.Wait()

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(100*time.Millisecond, func() {
		cancel()
		lock.Rollback()
	})
	if _, err := client.Ask[edit.Report](ctx, r.Call, "track_add", args{"kind": "video"}); !fault.Is(err, fault.Cancelled) {
		t.Errorf("a cancelled edit gave %v", err)
	}
	r.Contains(r.JSON("observe", nil), `"revision":2`)
}
