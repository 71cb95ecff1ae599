package film_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

func sound(t *testing.T, name, expression string, length float64) string {
	return testenv.Made(t, name+".wav", fmt.Sprintf("-f lavfi -i aevalsrc='%s':s=16000:d=%v", expression, length))
}

func clipsOn(r *filmtest.Env, track string) []edit.Clip {
	return testenv.Ask[timelines.Page](r.Client, "timeline_get", args{"track": track}).Tracks[0].Clips
}

func TestFinishingRefusalsSayWhatWouldWork(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	blur := r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "blur"}).ID
	inner := r.Do("clip_nest", args{"clip_id": "clip_3"}).ID
	r.Do("track_set_locked", args{"track": "A1", "locked": true})
	for _, c := range []struct {
		tool      string
		arguments args
		code      fault.Code
		says      string
	}{
		{
			"transition_set", args{"clip_id": "clip_2", "kind": "dissolve"}, fault.OutOfRange,
			inner + " has 0 s of spare source before its start and needs 0.233333 s; call again with slip",
		},
		{"transition_set", args{"clip_id": "clip_1", "kind": "dissolve", "duration": 2.2}, fault.OutOfRange, "make it shorter"},
		{"transition_set", args{"clip_id": inner, "kind": "dissolve"}, fault.InvalidArgument, "clip_set_fades"},
		{"transition_set", args{"clip_id": "clip_1", "kind": "iris", "direction": "up"}, fault.InvalidArgument, "no direction"},
		{"clip_roll", args{"clip_id": "clip_1", "at": 2}, fault.OutOfRange, "from 0.033333 to 1.966667 s"},
		{"clip_slip", args{"clip_id": "clip_1", "in": 3.5}, fault.OutOfRange, "from 0 to 3 s"},
		{"clip_set_speed", args{"clip_id": "clip_1", "speed": 0.5}, fault.Overlap, "set ripple"},
		{"clip_set_speed", args{"clip_id": "clip_1", "speed": 17}, fault.OutOfRange, "from 0.1 to 16"},
		{"clip_join", args{"clip_id": "clip_1"}, fault.InvalidArgument, "a cut and not a split"},
		{"clip_set_fades", args{"clip_id": "clip_1", "fade_in": 0.6, "fade_out": 0.6}, fault.OutOfRange, "it lasts 1 s"},
		{"clip_add", args{"asset_id": "timeline_1", "timeline_id": "timeline_2"}, fault.InvalidArgument, "inside itself"},
		{"clip_add", args{"asset_id": "asset_1", "track": "A1"}, fault.Locked, "track_set_locked"},
		{"clip_add", args{"asset_id": "asset_1", "track": "V1", "loop": true}, fault.InvalidArgument, "music track"},
		{"timeline_delete", args{"timeline_id": "timeline_2"}, fault.InUse, inner},
		{"timeline_set", args{"start_timecode": "01:00:00;00"}, fault.InvalidArgument, "drop-frame"},
		{"timeline_reframe", args{"aspect": "tall"}, fault.InvalidArgument, `"9:16"`},
		{"modifier_add", args{"clip_id": "clip_1", "kind": "blur", "params": args{"size": 1}}, fault.InvalidArgument, "it has: radius"},
		{
			"modifier_add", args{"clip_id": "clip_1", "kind": "blur", "params": args{"radius": 8}}, fault.OutOfRange,
			"from 0 to 0.2 (fraction of the frame's shorter side)",
		},
		{
			"modifier_add", args{"clip_id": "clip_1", "kind": "lut", "params": args{"asset_id": "asset_1"}},
			fault.InvalidArgument, "not a LUT",
		},
		{"modifier_add", args{"clip_id": "clip_1", "kind": "blur", "start": 2}, fault.OutOfRange, "0 to 1 s"},
		{
			"keyframe_set", args{"modifier_id": blur, "param": "radius", "time": 1.5, "value": 0}, fault.OutOfRange,
			"counts from the start of clip_1",
		},
		{"title_add", args{"text": "Hi", "at": 0, "font": "Intr"}, fault.NotFound, `the nearest is "Inter"`},
		{"title_add", args{"text": "Hi", "at": 0, "colour": "#12"}, fault.InvalidArgument, "is not a colour"},
	} {
		r.Refuses(c.tool, c.arguments, c.code, c.says)
	}
}

func TestTransitionsFindRoomAndFollowLaterEdits(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	r.Do("clip_slip", args{"clip_id": "clip_2", "in": 0})
	r.Contains(r.JSON("transition_set", args{"clip_id": "clip_1", "kind": "dissolve", "duration": 0.4, "slip": true}),
		`"start":0.8,"end":1.2}`, `"start":1,"end":2,"in":0.2,"out":1.2`, `"duration":3`)
	r.Contains(r.JSON("clip_slip", args{"clip_id": "clip_2", "in": 0.1}), "The dissolve after clip_1 is now 0.3 s")
	r.Contains(r.JSON("clip_delete", args{"clip_ids": "clip_2"}), "The dissolve after clip_1 was removed")

	r.Start(args{"name": "Generated"}, shortSource(t, 1))
	whole := r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1", "asset_1"}}).IDs
	r.Do("clip_detach_audio", args{"clip_ids": whole})
	report := r.Do("transition_set", args{"clip_ids": whole, "kind": "dip", "duration": 0.2, "shorten": true})
	sounds := clipsOn(r, "A1")
	if frames(*report.Duration) != 3*assetFrames-12 || sounds[1].Transition == nil || sounds[1].Start != clipsOn(r, "V1")[1].Start {
		t.Errorf("the film lasts %d frames, and its sound is %+v", frames(*report.Duration), sounds)
	}
}

func TestJCutsSyncFindingsAndMusicThatEndsWithTheFilm(t *testing.T) {
	t.Parallel()
	r := threeClips(t)
	sounds := r.Do("clip_detach_audio", args{"clip_ids": []string{"clip_1", "clip_2"}}).IDs
	r.Do("clip_roll", args{"clip_id": sounds[0], "at": 0.7, "alone": true})
	music := r.Do("clip_add", args{"asset_id": "asset_1", "end_with_film": true}).ID
	r.Contains(r.JSON("timeline_get_at", args{"at": 0.8}), `"layers":[{"id":"clip_1"`,
		`{"id":"`+sounds[1]+`","asset_id":"asset_1","source_time":0.8,"track":"A1"}`, `"source_time":1.8,"track":"M1"`)
	r.Contains(r.JSON("clip_ripple_trim", args{"clip_id": "clip_2", "out": 4}),
		`{"id":"`+music+`","asset_id":"asset_1","track":"M1","start":1,"end":5,"in":0,"out":4`)
	r.Contains(r.JSON("project_check", nil), `"ok":true`)
	r.Do("clip_slip", args{"clip_id": sounds[1], "in": 0.5, "alone": true})
	r.Do("title_add", args{"text": "Far too much to read in so short a time \U000F0000", "at": 0, "duration": 1})
	r.Contains(r.JSON("project_check", nil), sounds[1]+" has moved by 0.2 s against clip_2", "title_too_brief")
}

func TestSilencesGoOnlyWhereEveryTrackButMusicIsSilent(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	const hiss = "+0.002*random(0)"
	r.Start(args{"fps": 25}, sound(t, "host", "0.3*sin(1900*t)*(between(t,1,2)+between(t,2.3,3)+between(t,8,9))"+hiss, 10),
		sound(t, "guest", "0.3*sin(1300*t)*between(t,5,6)"+hiss, 10), sound(t, "bed", "0.3*sin(900*t)", 10))
	r.Do("track_add", args{"kind": "audio"})
	r.Do("track_add", args{"kind": "music"})
	for i, track := range []string{"A1", "A2", "M1"} {
		r.Do("clip_add", args{"asset_id": fmt.Sprint("asset_", i+1), "track": track})
	}
	r.Do("marker_add", args{"at": 8, "name": "last word"})
	r.Contains(r.JSON("clip_remove_silences", args{"clip_id": "clip_1", "padding": 0.19}),
		`"removed_ranges":[{"start":0,"end":0.8},{"start":3.2,"end":4.8},{"start":6.2,"end":7.8},{"start":9.2,"end":10}]`,
		`"duration":5.2`, `"at":4,`)
	r.Do("history_undo", nil)
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 5.5})
	r.Contains(r.JSON("clip_remove_silences", args{"padding": 0.19}), `"duration":5.2`)
}

func TestCamerasAreSyncedWithTheirDriftAndFollowTheSpeaker(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	// Two people take turns of 8 s. Each camera hears one clearly, and the second starts 1.5 s late with a clock that is 300 ppm slow.
	room := testenv.Made(t, "room.wav", "-f lavfi -i anoisesrc=d=42:r=16000:seed=1:c=pink")
	camera := func(name, filters string) string {
		return testenv.Made(t, name, "-f lavfi -i color=gray:s=32x18:r=5 -i $ -af "+filters+" -shortest -c:a pcm_s16le", room)
	}
	r.Start(args{"fps": 25}, camera("first.mov", "volume=if(lt(mod(t\\,16)\\,8)\\,1\\,0.2):eval=frame"),
		camera("second.mov", "volume=if(lt(mod(t\\,16)\\,8)\\,0.2\\,1):eval=frame,"+
			"atrim=start=1.5,asetpts=N/SR/TB,aresample=160000,asetrate=160048,aresample=16000"), room)
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 40})
	synced := r.Do("clip_add", args{"asset_id": "asset_2", "sync_to": "clip_1"})
	second := testenv.Ask[clips.Detail](r.Client, "clip_get", args{"clip_id": synced.ID})
	for _, edge := range [][2]edit.Seconds{{second.Start, second.In}, {second.End, second.Out}} {
		late := 1.5 + edge[1].Ticks().Over(mediatime.Second)*1.0003 - edge[0].Ticks().Over(mediatime.Second)
		if math.Abs(late) > 0.002 || !second.Muted || second.Track != "V2" {
			t.Errorf("the second camera is %.4f s out: %+v", late, second)
		}
	}
	r.Contains(r.JSON("clip_add", args{"asset_id": "asset_3", "sync_to": "clip_1"}),
		`"track":"A1","start":0,"end":40,"in":0,`, `"muted":true,"link":"link_1"`)

	shots := func() (shown string) {
		for _, clip := range clipsOn(r, "V2") {
			shown += fmt.Sprintf("%.0f:%v ", clip.Start.Ticks().Over(mediatime.Second), !clip.Hidden)
		}
		return shown
	}
	cameras := []id.Clip{"clip_1", second.ID}
	if r.Do("clip_switch_angle", args{"clip_ids": cameras}); shots() != "2:false 8:true 16:false 24:true 32:false " {
		t.Errorf("following the speaker, the second camera is %s", shots())
	}
	r.Do("clip_switch_angle", args{
		"clip_ids": cameras, "switches": []args{{"at": 30, "clip_id": "clip_1"}, {"at": 35, "clip_id": second.ID}},
	})
	if r.Contains(r.JSON("project_check", nil), `"ok":true`); shots() != "2:false 8:true 16:false 24:true 30:false 32:false 35:true " {
		t.Errorf("with two switches, the second camera is %s", shots())
	}
}

func TestEightyPhotosAndClipsBecomeAMontageInAFewCalls(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	// In a quick run, four files stand for the eighty and only the start is exported.
	for i := range testkit.Stress(4, 80) {
		name, command := fmt.Sprintf("%d.png", i), fmt.Sprintf("-f lavfi -i testsrc2=s=96x64,hue=h=%d -frames:v 1", 4*i)
		if i%4 == 3 {
			name, command = fmt.Sprintf("%d.mp4", i), fmt.Sprintf("-f lavfi -i testsrc2=s=36x64:d=3,hue=h=%d -pix_fmt yuv420p", 4*i)
		}
		testenv.Copy(t, testenv.Made(t, name, command), r.Path("day/"+name))
	}
	song := sound(t, "song", "sin(900*t)*exp(-30*mod(t,0.5))/2", 50)
	calls, invoke := 0, r.Call
	r.Call = func(ctx context.Context, tool string, arguments json.RawMessage) (*mcp.CallToolResult, error) {
		calls++
		return invoke(ctx, tool, arguments)
	}
	r.Do("project_create", args{"name": "Montage", "width": 64, "height": 36, "fps": 12})
	imported := r.Do("library_import", args{"paths": []string{song, "day"}}).IDs
	clips := r.Do("clip_add", args{"asset_ids": slices.Repeat(imported[1:], 80/len(imported[1:]))}).IDs
	music := r.Do("clip_add", args{"asset_id": imported[0], "loop": true}).ID
	r.Do("clip_cut_to_beats", args{"clip_id": music, "beats_per_clip": 1})
	r.Do("clip_set_fit", args{"clip_ids": clips, "fit": "blur"})
	r.Do("transition_set", args{"clip_ids": clips, "kind": "dissolve", "duration": 0.17, "slip": true})
	r.Do("modifier_apply_preset", args{"clip_ids": clips, "preset": "ken_burns"})
	film := r.Export("montage.mp4", args{"end": testkit.Stress(3, 40)})
	if calls >= 15 || film.Frames != 12*testkit.Stress(3, 40) {
		t.Errorf("%d calls made %+v", calls, film)
	}
	for i, clip := range clipsOn(r, "V1") {
		if clip.End.Ticks() != mediatime.Ticks(i+1)*mediatime.Second/2 ||
			(clip.Transition == nil) != (i == 79) || len(clip.Modifiers) != 1 {
			t.Fatalf("clip %d is %+v", i+1, clip)
		}
	}
}

func TestTheReviewAndTheMapShowTheCuts(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	shot := func(colour, volume string) string {
		return testenv.Made(t, colour+".mkv", "-f lavfi -i color="+colour+":s=64x36:d=4 -f lavfi -i sine=d=4 -af volume="+volume+" -c:a pcm_s16le")
	}
	r.Start(nil, shot("white", "4"), shot("navy", "0.4"))
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2", "asset_2"}, "out": 1})
	r.Do("clip_split", args{"clip_id": "clip_1", "at": 0.5})
	r.Contains(r.JSON("timeline_review_cuts", nil), `{"at":1,"from":"clip_4","to":"clip_2","brightness_jump":-96,"level_jump_db":-20,"colour_jump":0,"findings":["The brightness jumps`, "The sound level jumps",
		`{"at":2,"from":"clip_2","to":"clip_3","brightness_jump":0,"level_jump_db":0,"colour_jump":0,"findings":["A jump cut`, `"total":2`)
	chart := r.Look("timeline_render_map", args{"format": "png"})
	for x, want := range map[float64]testenv.RGB{0.1: {255, 255, 255}, 0.5: {0, 0, 128}} {
		if got := testenv.At(chart, x, 0.35); got.From(want) > 12 {
			t.Errorf("the filmstrip is %v at %v", got, x)
		}
	}
}

func TestCuttingTheFirstWordsLeavesNoStubAndNoFalseAlarm(t *testing.T) {
	t.Parallel()
	r := filmtest.Warm(t)
	r.Start(nil, testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 120}),
		sound(t, "words", `sin(2000*t)*(between(t,0.3,1)+between(t,1.2,2))/2`, 4))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("clip_set_enabled", args{"clip_id": "clip_1", "muted": true})
	r.Do("clip_add", args{"asset_id": "asset_2"})
	r.Do("transcript_import", args{"asset_id": "asset_2", "path": testkit.Write(t, r.Path("words.json"),
		`{"words": [{"word": "So", "start": 0.3, "end": 1}, {"word": "hello", "start": 1.2, "end": 2}]}`)})
	if cuts := r.Do("script_cut_words", args{"ranges": args{"from": 1}}).Cuts; cuts[0].Start != 0 {
		t.Errorf("the film opens with a stub: %v", cuts)
	}
	r.Do("history_undo", nil)
	r.Do("range_extract", args{"start": 2.1, "end": 3})
	cut := testenv.Ask[timelines.Review](r.Client, "timeline_review_cuts", nil).Cuts[0]
	if cut.Level > -10 || strings.Contains(strings.Join(cut.Findings, ""), "level") {
		t.Errorf("where the speech ends: %+v", cut)
	}
}
