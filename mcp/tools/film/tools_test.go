package film_test

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/engine/project"
	"caskfilm/engine/session"
	"caskfilm/engine/store"
	"caskfilm/film"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/projects"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
)

// threeClips has a four-second asset, and one second of it three times on V1.
func threeClips(t *testing.T) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(nil, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 120}))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1", "asset_1"}, "in": 1, "out": 2})
	return r
}

func answers(t *testing.T, r *filmtest.Env, tool string, arguments args, want string) {
	t.Helper()
	if got := r.JSON(tool, arguments); got != want {
		t.Errorf("%s answered\n     %s\nwant %s", tool, got, want)
	}
}

func TestAnswersAreShortAndEnoughToGoOn(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	answers(t, r, "clip_ripple_trim", args{"clip_id": "clip_1", "out": 1.51},
		`{"revision":3,"changed":[{"id":"clip_1","asset_id":"asset_1","track":"V1","start":0,"end":0.5,"in":1,"out":1.5}],`+
			`"shifted":[{"track":"V1","first":"clip_2","clips":2,"from":1,"by":-0.5}],"duration":2.5}`)
	answers(t, r, "clip_delete", args{"clip_ids": "clip_2"}, `{"revision":4,"removed":["clip_2"],"duration":2.5}`)
	answers(t, r, "clip_move", args{"clip_id": "clip_3", "at": 1.5}, `{"revision":4,"unchanged":true}`)
	answers(t, r, "timeline_get", args{"start": 1, "track": "v1"},
		`{"id":"timeline_1","name":"Main","width":320,"height":180,"fps":"30","duration":2.5,"revision":4,`+
			`"tracks":[{"id":"track_1","name":"V1","kind":"video",`+
			`"clips":[{"id":"clip_3","asset_id":"asset_1","start":1.5,"end":2.5,"in":1,"out":2}],`+
			`"gaps":[{"start":0.5,"end":1.5}]}],"total":1}`)
	answers(t, r, "track_add", args{"kind": "Music"}, `{"revision":5,"id":"track_3","added":[{"id":"track_3","name":"M1","kind":"music"}]}`)
	r.Contains(r.JSON("clip_get", args{"clip_id": "clip_1"}), `"frames":15,"spare_before":1,"spare_after":2.5`)
	r.Contains(r.JSON("observe", nil), `"counts":{"assets":1,"clips":2,"timelines":1,"tracks":3}`,
		`"undo_depth":5,"redo_depth":0,"writable":true`)
}

func TestBadInputNamesItsCauseAndWhatWouldWork(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	testkit.Write(t, r.Path("notes.mp4"), "not a film")
	for _, c := range []struct {
		tool      string
		arguments args
		code      fault.Code
		says      string
	}{
		{"library_import", args{"paths": []string{"note.mp4"}}, fault.NotFound, `the nearest name there is "notes.mp4"`},
		{"library_import", args{"paths": []string{"notes.mp4"}}, fault.BadMedia, "notes.mp4 cannot be used"},
		{"clip_add", args{"asset_id": "asset_1", "out": 4.1}, fault.OutOfRange, "within 0 to 4 s"},
		{"clip_add", args{"asset_id": "asset_1", "in": 5}, fault.OutOfRange, "within 0 to 4 s"},
		{"clip_add", args{"asset_id": "asset_1", "at": 2.5}, fault.Overlap, "would overlap clip_3 (2 to 3 s) on V1; use clip_insert"},
		{"clip_add", args{"asset_id": "asset_1", "track": "V2"}, fault.NotFound, "the tracks are V1, A1"},
		{"clip_add", args{"asset": "asset_1"}, fault.InvalidArgument, `no field "asset"; the accepted fields are: asset_id, asset_ids, track`},
		{"clip_add", args{"asset_id": "asset_1", "at": "soon"}, fault.InvalidArgument, `at must be a number, not "soon"`},
		{"clip_trim", args{"clip_id": "clip_2", "in": 0}, fault.Overlap, "keep in and out within 1 to 2 s, or use clip_ripple_trim"},
		{"clip_split", args{"clip_id": "clip_2", "at": 1}, fault.OutOfRange, "from 1.033333 to 1.966667 s"},
		{"clip_split", args{"clip_id": "clip_2"}, fault.InvalidArgument, "at is required"},
		{"clip_get", args{"clip_id": "clip2"}, fault.NotFound, "the nearest is clip_2"},
		{"clip_delete", args{"clip_ids": []string{"clip_1", "clip_9"}}, fault.NotFound, `no clip "clip_9"`},
		{"clip_delete", args{"clip_ids": "clip_01"}, fault.NotFound, "the nearest is clip_1"},
		{"clip_add", args{"asset_ids": []string{"asset_1", "asset_1"}, "duration": 1}, fault.InvalidArgument, "for the stills"},
		{"track_add", args{"kind": "video", "name": "Track_4"}, fault.Exists, "another track"},
		{"track_add", args{"kind": "video", "name": "\x1b[2J"}, fault.InvalidArgument, "control character"},
		{"track_add", args{"kind": "titles"}, fault.InvalidArgument, "video, audio, music"},
		{"track_add", args{"kind": "audio", "name": "v1"}, fault.Exists, "another track"},
		{"timeline_render_frame", args{"at": 3}, fault.OutOfRange, "0 to 2.966667 s"},
		{"history_undo", args{"steps": 3}, fault.OutOfRange, "from 1 to 2"},
		{"history_undo", args{"revision": 1}, fault.Stale, "at revision 2"},
		{"history_redo", nil, fault.NothingToDo, "nothing to redo"},
		{"job_status", args{"job_id": "job_1", "wait_seconds": 60}, fault.OutOfRange, "from 0 to 45"},
		{"project_create", args{"name": "Film"}, fault.Exists, "project_open"},
		{"project_create", args{"name": "Odd", "width": 1281, "height": 720}, fault.OutOfRange, "even numbers"},
		{"project_create", args{"name": "Odd", "fps": 29.99}, fault.OutOfRange, "such as 30"},
		{"project_open", args{"name": "Flim"}, fault.NotFound, "the nearest is Film"},
	} {
		r.Refuses(c.tool, c.arguments, c.code, c.says)
	}
	r.Contains(r.JSON("observe", nil), `"name":"Film"`, `"revision":2`)
	if report := r.Do("clip_add", args{"asset_id": "asset_1"}); report.ID != "clip_4" {
		t.Errorf("refusals used up ids: the next is %s", report.ID)
	}
	r.Do("project_close", nil)
	r.Refuses("timeline_get", nil, fault.NoProject, "project_list", "project_open")
}

func TestValuesThatArriveAsStringsAreAccepted(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	r.Contains(r.JSON("clip_set_enabled", args{"clip_ids": `["clip_1"]`, "muted": "True", "enabled": nil}), `"muted":true`)
	r.Contains(r.JSON("clip_move", args{"clip_id": "clip_3", "at": "5.5"}), `"start":5.5`)
	got := r.Look("timeline_render_frame", args{"at": "0", "width": "100.0", "region": `{"x": 0, "y": "0", "width": 0.5, "height": 1}`})
	if got.Bounds().Dx() != 100 {
		t.Errorf("the picture is %v", got.Bounds())
	}
}

func TestTheFirstVideoSetsWhatNobodyChose(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	video := testenv.Made(t, "odd.mp4", "-f lavfi -i testsrc=s=161x91:r=359/12:d=1 -pix_fmt yuv444p")
	still := testenv.Made(t, "still.png", "-f lavfi -i testsrc=s=64x48 -frames:v 1")
	r.Start(nil, video, still)
	r.Contains(r.JSON("clip_add", args{"asset_ids": slices.Repeat([]string{"asset_2"}, 10), "duration": 1.01}), `"duration":10.1`)
	r.Contains(r.JSON("clip_add", args{"asset_id": "asset_1"}), "160x90 at 30000/1001 fps", `"start":10.1101`)
	r.Do("history_undo", nil)
	r.Contains(r.JSON("timeline_get", nil), `"fps":"30","duration":10.1,"format_provisional":true`)

	r.Start(args{"name": "Fixed rate", "fps": 25}, video)
	r.Contains(r.JSON("clip_add", args{"asset_id": "asset_1"}), "160x90 at 25 fps")
}

func TestAnInPointThatWasReadCanBeSentBack(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"fps": 25}, shortSource(t, 1))
	r.Contains(r.JSON("clip_add", args{"asset_id": "asset_1", "in": 0.11113}), `"in":0.1001,`)
	right := r.Do("clip_split", args{"clip_id": "clip_1", "at": 0.28}).ID
	read := testenv.Ask[clips.Detail](r.Client, "clip_get", args{"clip_id": right})
	again := r.Do("clip_add", args{"asset_id": "asset_1", "in": read.In, "out": read.Out}).ID
	if twin := testenv.Ask[clips.Detail](r.Client, "clip_get", args{"clip_id": again}); twin.In != read.In || twin.Frames != read.Frames {
		t.Errorf("%+v came back as %+v", read, twin)
	}
}

func TestLongAnswersComeInPages(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	added := r.JSON("clip_add", args{"asset_ids": slices.Repeat([]string{"asset_1"}, 997), "in": 0.033, "out": 1.1})
	seen := map[string]bool{}
	for offset := 0; ; {
		text := r.JSON("timeline_get", args{"offset": offset})
		var page timelines.Page
		json.Unmarshal([]byte(text), &page)
		for _, clip := range page.Tracks[0].Clips {
			seen[string(clip.ID)] = true
		}
		if offset = page.NextOffset; len(text) > 25_000 || offset == 0 {
			break
		}
	}
	if len(seen) != 1000 || len(added) > 25_000 || !strings.Contains(added, `"not_listed":`) {
		t.Errorf("the pages showed %d clips, and the edit's answer had %d bytes", len(seen), len(added))
	}
}

func TestPicturesFitWhatClientsTake(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 1080, "height": 3840}, testenv.Made(t, "noise.png", "-f lavfi -i color=gray:s=540x1920,noise=alls=100 -frames:v 1"))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	for tool, arguments := range map[string]args{
		"timeline_render_frame": {"at": 0, "width": 2000, "format": "png"}, "timeline_render_sheet": {"width": 2000},
	} {
		file := testkit.Must(client.Look(t.Context(), r.Call, tool, arguments))(t)
		config, _, _ := image.DecodeConfig(strings.NewReader(string(file)))
		if len(file)*4/3 > 1_000_000 || config.Height > 2000 || config.Height < 500 {
			t.Errorf("%s sent %d bytes at %dx%d", tool, len(file), config.Width, config.Height)
		}
	}
}

func TestASheetShowsTheFramesThatItNames(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(args{"width": 160, "height": 90}, testenv.Made(t, "red.png", "-f lavfi -i color=red:s=160x90 -frames:v 1"),
		testenv.Made(t, "blue.png", "-f lavfi -i color=blue:s=160x90 -frames:v 1"))
	r.Do("clip_add", args{"asset_id": "asset_1", "duration": 1})
	r.Do("clip_add", args{"asset_id": "asset_2", "duration": 1, "at": 2})
	sheet := r.Look("timeline_render_sheet", args{"count": 3})
	for i, want := range []testenv.RGB{{255, 0, 0}, {}, {0, 0, 255}} {
		if got := testenv.At(sheet, (float64(i)+0.5)/3, 0.4); got.From(want) > 6 {
			t.Errorf("cell %d is %v", i+1, got)
		}
	}
	r.Contains(r.JSON("timeline_render_sheet", args{"count": 3}),
		`{"at":1.5,"frame":45,"timecode":"00:00:01:15","clips":[]}`, `"id":"clip_2"`)
}

func TestCheckpointsAndDiffs(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	tracks := func() []timelines.TrackPage {
		return testenv.Ask[timelines.Page](r.Client, "timeline_get", nil).Tracks
	}
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 0.5})
	marked := testenv.Ask[store.Checkpoint](r.Client, "checkpoint_create", args{"name": "before"})
	then := tracks()

	// The checkpoint's own state is undone, and its redo is then dropped.
	r.Do("history_undo", nil)
	r.Do("clip_ripple_delete", args{"clip_ids": []string{"clip_1"}})
	r.Do("project_set_brief", args{"brief": "shorter"})
	now := tracks()
	answers(t, r, "history_diff", args{"checkpoint_id": marked.ID},
		`{"since_revision":3,"revision":6,"changed":[{"name":"Film","brief":"shorter"}],`+
			`"removed":["clip_1","clip_4"],"shifted":[{"track":"V1","first":"clip_2","clips":2,"from":1,"by":-1}],"duration":2}`)
	answers(t, r, "history_diff", args{"revision": 6}, `{"since_revision":6,"revision":6,"unchanged":true}`)

	if r.Do("checkpoint_restore", args{"checkpoint_id": marked.ID}); fmt.Sprint(tracks()) != fmt.Sprint(then) {
		t.Errorf("restoring gave %v", tracks())
	}
	if r.Do("history_undo", nil); fmt.Sprint(tracks()) != fmt.Sprint(now) {
		t.Errorf("undoing the restore gave %v", tracks())
	}
	if made := r.Do("clip_split", args{"clip_id": "clip_2", "at": 0.5}).ID; made != "clip_5" {
		t.Errorf("an id was used again: %s", made)
	}
	r.Do("checkpoint_delete", args{"checkpoint_id": marked.ID})
	answers(t, r, "checkpoint_list", nil, `{"checkpoints":[],"total":0}`)
	r.Refuses("checkpoint_restore", args{"checkpoint_id": marked.ID}, fault.NotFound)
}

func TestHistoryIsPagedAcrossBothStacks(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	for i := range 4 {
		r.Do("project_set_brief", args{"brief": fmt.Sprint(i)})
	}
	r.Do("history_undo", args{"steps": 3})
	var listed []string
	for offset := 0; offset < 6; offset += 2 {
		for _, entry := range testenv.Ask[session.HistoryPage](r.Client, "history_list", args{"offset": offset, "limit": 2}).Entries {
			listed = append(listed, fmt.Sprint(entry.Revision, entry.Undone))
		}
	}
	if got := strings.Join(listed, ", "); got != "6 true, 5 true, 4 true, 3 false, 2 false, 1 false" {
		t.Errorf("got %s", got)
	}
}

func TestACopyIsAProjectOfItsOwn(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	original := r.Editor.Current().Dir
	inside := testenv.Copy(t, shortSource(t, 2), original+"/media/own.mp4")
	r.Do("library_import", args{"paths": inside})
	r.Do("selection_set", args{"clip_ids": []string{"clip_2"}, "playhead": 1.01})
	twin := testenv.Ask[session.ListedProject](r.Client, "project_duplicate", args{"name": "../Take: 2", "path": "elsewhere"})
	answers(t, r, "selection_get", nil, `{"clip_ids":["clip_2"],"playhead":1}`)
	r.Do("clip_delete", args{"clip_ids": "clip_2"})
	answers(t, r, "selection_get", nil, `{"clip_ids":[],"playhead":1}`)

	r.Do("project_open", args{"name": "../take: 2"})
	os.RemoveAll(original)
	answers(t, r, "selection_get", nil, `{"clip_ids":[],"playhead":0}`)
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_2"}), twin.Path+"/media/own.mp4")
	r.Contains(r.JSON("observe", nil), `"clips":3`, `"undo_depth":4`, `"path":"`+r.Path("elsewhere/--Take- 2.cask"))
	answers(t, r, "library_list", args{"offline": true}, `{"assets":[],"total":0}`)
	r.Contains(r.JSON("project_list", nil), `"name":"../Take: 2"`, `"open":true}],"total":1`)
	detail := testenv.Ask[projects.Detail](r.Client, "project_get", nil)
	if detail.Bytes < testkit.Must(os.Stat(shortSource(t, 2)))(t).Size() {
		t.Errorf("the copy measures %d bytes", detail.Bytes)
	}
}

func TestEightClientsAtOnceMakeOneHistory(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	const clients, rounds = 8, 12
	var mu sync.Mutex
	revisions, clips := map[store.Revision]bool{}, 3
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			for i := range rounds {
				for tool, arguments := range map[string]args{
					"clip_insert": {"asset_id": "asset_1", "at": 0.1 * float64(i), "out": 0.5}, "range_extract": {"start": 0.2, "end": 0.3},
					"history_undo": nil, "history_redo": nil, "timeline_get": nil, "history_diff": {"revision": 2},
					"observe": nil, "export_plan": nil,
				} {
					report, err := client.Ask[edit.Report](context.Background(), r.Call, tool, arguments)
					if err != nil && !fault.Is(err, fault.NothingToDo) && !fault.Is(err, fault.NotFound) {
						t.Errorf("%s: %v", tool, err)
					}
					if err != nil || report.Unchanged || !regexp.MustCompile("^(clip|range)_|do$").MatchString(tool) {
						continue
					}
					mu.Lock()
					if revisions[report.Revision] {
						t.Errorf("revision %d was answered twice", report.Revision)
					}
					revisions[report.Revision] = true
					clips += strings.Count(fmt.Sprintf("%s", report.Added), `"clip_`) - strings.Count(fmt.Sprint(report.Removed), "clip_")
					mu.Unlock()
				}
			}
		})
	}
	all.Wait()
	stored := testkit.Must(film.Format.Open(r.Editor.Current().Dir))(t)
	defer stored.Close()
	if state := stored.Snapshot(); int(state.Revision) != 2+len(revisions) || project.Counts(state)["clips"] != clips {
		t.Errorf("the answers add up to %d revisions and %d clips, and the file to %d and %v", 2+len(revisions), clips, state.Revision, project.Counts(state))
	}
	r.Do("history_undo", args{"steps": testenv.Ask[session.HistoryPage](r.Client, "history_list", nil).Undo})
	r.Contains(r.JSON("history_diff", args{"revision": 0}), `"unchanged":true`)
}
