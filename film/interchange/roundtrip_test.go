package interchange_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// oneTrackProject has all that even an EDL holds, on drop-frame footage that starts at a timecode.
func oneTrackProject(t *testing.T) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(nil, cameraFootage(t, 1, ntsc, "10:21:00;02"), cameraFootage(t, 2, ntsc, ""))
	r.Do("timeline_set", args{"fps": "29.97", "start_timecode": "00:59:59;00"})
	frames := func(n int64) edit.Seconds { return edit.Seconds(ntsc.Time(n)) }
	add := func(asset string, at, in, out int64) {
		r.Do("clip_add", args{"asset_id": asset, "at": frames(at), "in": frames(in), "out": frames(out)})
	}
	add("asset_1", 5, 10, 30)
	add("asset_2", 25, 40, 80)
	r.Do("clip_set_speed", args{"clip_id": "clip_2", "speed": 2})
	add("asset_1", 45, 50, 70)
	r.Do("clip_set_speed", args{"clip_id": "clip_3", "speed": 1, "reverse": true})
	add("asset_2", 70, 7, 17)
	r.Do("clip_set_speed", args{"clip_id": "clip_4", "speed": 0.5})
	add("asset_1", 90, 90, 110)
	r.Do("clip_freeze", args{"clip_id": "clip_5", "at": frames(100), "duration": frames(8)})
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "dissolve", "duration": frames(6)})
	r.Do("transition_set", args{"clip_id": "clip_2", "kind": "dissolve", "duration": frames(5)})
	r.Do("clip_set_enabled", args{"clip_id": "clip_4", "muted": true})
	r.Do("marker_add", args{"at": frames(31), "name": "In the fast part"})
	r.Do("marker_add", args{"at": frames(67), "name": "In the gap"})
	return r
}

func TestARoundTripChangesNothingThatTheFormatHolds(t *testing.T) {
	t.Parallel()
	r := oneTrackProject(t)
	want := outline(r, "timeline_1", everything)
	r.Contains(want, "x2", "reversed", "x0.5", "held 100", "dissolve 3+3", "muted", "from 00:59:59;00")
	for _, ending := range append(extensions, ".fcpxmld") {
		exportTimeline(r, "cut"+ending)
		taken := importTimeline(r, "cut"+ending)
		checkOutline(t, r, taken.ID, want)
		if len(taken.LeftOut)+len(taken.Warnings)+len(taken.Offline) > 0 || t.Failed() {
			t.Fatalf("%s: %+v", ending, taken)
		}
	}
	if assets := r.Editor.Current().Snapshot().Assets.Len(); assets != 2 {
		t.Errorf("the library has %d assets, not the same two", assets)
	}
}

func TestFilesGiveTheCamerasTimecodeOnTheSourceSideOnly(t *testing.T) {
	t.Parallel()
	r := oneTrackProject(t)
	// 10:21:00;02 is frame 1,116,684, and 00:59:59;00 is frame 107,862.
	for ending, parts := range map[string][]string{
		".edl":  {"FCM: DROP FRAME", "AX       AA/V  C        10:21:00;12 10:21:00;29 00:59:59;05 00:59:59;22", "D    006", "M2   AX             -30.0"},
		".otio": {`"value": 1116684`, `"value": 1116694`, `"value": 107862`, `"kind": "Audio"`},
		".xml": {
			"<string>10:21:00;02</string>", "<frame>1116684</frame>", "<in>10</in>", "<start>5</start>", "<end>-1</end>", "<linkclipref>",
		},
		".fcpxml": {`start="93150057/2500s"`, `start="558905347/15000s"`, `tcStart="17994977/5000s" tcFormat="DF"`},
	} {
		r.Contains(exportedText(t, r, "cut"+ending), parts...)
	}
}

// layeredProject has tracks, a nest that is used twice, another rate, a still, a title and switches.
func layeredProject(t *testing.T) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(args{"fps": "25", "width": 320, "height": 180},
		cameraFootage(t, 3, mediatime.PerSecond(25), "01:00:00:00"), cameraFootage(t, 4, mediatime.PerSecond(24), "02:00:00:10"),
		testenv.Made(t, "tone.wav", "-f lavfi -i sine=d=6"), testenv.Made(t, "logo.png", "-f lavfi -i testsrc=s=64x48 -frames:v 1"))
	assets := []string{"asset_1", "asset_2", "asset_1", "asset_1", "asset_1"}
	r.Do("clip_add", args{"asset_ids": assets, "in": 1.125, "duration": nil, "out": 2})
	r.Do("clip_nest", args{"clip_ids": []string{"clip_3", "clip_4"}, "name": "Inner"})
	r.Do("track_add", args{"kind": "video"})
	r.Do("clip_add", args{"asset_id": "timeline_2", "track": "V2", "at": 0.4, "in": 0.2, "out": 1})
	r.Do("clip_add", args{"asset_id": "asset_4", "track": "V2", "duration": 1, "fit": "contain"})
	r.Do("transition_set", args{"clip_id": "clip_7", "kind": "dissolve", "duration": 0.16})
	r.Do("title_add", args{"text": "A <b> & \"c\"\nsecond", "at": 3, "duration": 2, "track": "V2", "entrance": "none", "exit": "none"})
	r.Do("clip_add", args{"asset_ids": []string{"asset_3", "asset_3"}, "at": 0.2, "in": 1, "out": 2})
	r.Do("transition_set", args{"clip_id": "clip_10", "kind": "dissolve", "duration": 0.4})
	r.Do("clip_set_gain", args{"clip_id": "clip_10", "gain_db": -18})
	r.Do("clip_set_enabled", args{"clip_id": "clip_5", "enabled": false})
	r.Do("marker_add", args{"at": 1, "end": 2, "name": "Fix", "kind": "todo", "note": "too dark", "done": true})
	return r
}

func TestTracksNestsAndSwitchesSurviveARoundTrip(t *testing.T) {
	t.Parallel()
	r := layeredProject(t)
	want := outline(r, "timeline_1", everything)
	for _, ending := range []string{".otio", ".fcpxml", ".xml"} {
		before := r.Editor.Current().Snapshot().Timelines.All.Len()
		r.Contains(omissionsText(exportTimeline(r, "cut"+ending).LeftOut), "the looks of titles")
		film := importTimeline(r, "cut"+ending).ID
		checkOutline(t, r, film, want)
		if t.Failed() {
			t.Fatalf("through %s", ending)
		}
		if made := r.Editor.Current().Snapshot().Timelines.All.Len() - before; made != 2 {
			t.Errorf("%s made %d timelines of a film and one nest", ending, made)
		}
		r.Contains(r.JSON("marker_list", args{"timeline_id": film}), `"end":2`, "too dark")
		r.Contains(r.JSON("timeline_get", args{"timeline_id": film}), `"width":320`)
	}
}

func TestAnEDLListsWhatItCannotHold(t *testing.T) {
	t.Parallel()
	r := layeredProject(t)
	r.Contains(omissionsText(exportTimeline(r, "cut.edl").LeftOut),
		"nesting", "disabled clips 2 [clip_5]", "titles", "tracks beyond", "volume levels", "kinds of markers", "in points between")
	r.Contains(outline(r, id.Timeline(importTimeline(r, "cut.edl").ID), everything),
		"V1 0-22 marked-3.mp4 in 28\n", "V1 44-66 marked-3.mp4 in 28\n", "V1 66-88 marked-3.mp4 in 28\n",
		"5-30 tone.wav in 25 dissolve 5+5", `88-125 "Gap"`)
}

func TestExportListsWhatIsLeftOutAndWarnsOfRedactions(t *testing.T) {
	t.Parallel()
	r := oneTrackProject(t)
	r.Do("modifier_add", args{"asset_id": "asset_2", "kind": "redact"})
	r.Do("modifier_add", args{"clip_id": "clip_1", "kind": "blur"})
	r.Do("transition_set", args{"clip_id": "clip_1", "kind": "wipe", "duration": 0.2})
	r.Do("captions_import", args{"path": testkit.Write(t, r.Path("a.srt"), "1\n00:00:01,000 --> 00:00:02,000\nHello\n")})
	r.Do("clip_set_fades", args{"clip_id": "clip_4", "fade_in": 0.1})
	for _, ending := range extensions {
		answer := r.JSON("export_interchange", args{"path": "cut" + ending})
		if !strings.HasPrefix(answer, `{"redactions_lost":"REDACTIONS ARE NOT CARRIED OVER`) {
			t.Errorf("the answer begins otherwise: %s", answer)
		}
		r.Contains(answer, "asset_2 (marked-2.mp4)", `"modifiers and their keyframes","count":1,"where":["clip_1"]`,
			"other than dissolves", "captions_export")
		if strings.Contains(answer, `"fades"`) != (ending == ".otio" || ending == ".edl") {
			t.Errorf("%s is wrong about fades: %s", ending, answer)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	const name = "]]></name>&\"\r\n002  AX V C 00:00:00:00 00:00:01:00 00:00:09:00 00:00:10:00"
	r := filmtest.New(t)
	r.Start(nil, testenv.Copy(t, cameraFootage(t, 2, ntsc, ""), r.Path("a dir/50% <é> #1?&\n.mp4")))
	r.Do("clip_add", args{"asset_id": "asset_1", "out": 1})
	r.Do("timeline_set", args{"name": name})
	r.Do("marker_add", args{"at": 0, "name": name})
	want := outline(r, "timeline_1", everything)
	for _, ending := range extensions {
		exportTimeline(r, "cut"+ending)
		if ending == ".edl" {
			want = strings.ReplaceAll(want, `\r\n`, "  ")
		}
		taken := importTimeline(r, "cut"+ending)
		checkOutline(t, r, taken.ID, want)
		if len(taken.Offline) > 0 {
			t.Errorf("%s lost the path", ending)
		}
	}
}

func TestExportCostsNobodyAFile(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	media := testenv.Copy(t, cameraFootage(t, 2, ntsc, ""), r.Path("footage.xml"))
	r.Start(nil, media)
	r.Refuses("export_interchange", args{"path": "cut.otio"}, fault.NothingToDo, "empty")
	r.Do("clip_add", args{"asset_id": "asset_1"})
	mine := testkit.Write(t, r.Path("cut.edl"), "mine")
	if err := os.Link(media, r.Path("twin.edl")); err != nil {
		t.Fatal(err)
	}
	r.Refuses("export_interchange", args{"path": "cut.aaf"}, fault.InvalidArgument, ".otio", ".edl")
	r.Refuses("export_interchange", args{"path": mine}, fault.Exists, "overwrite")
	r.Refuses("export_interchange", args{"path": media, "overwrite": true}, fault.InvalidArgument, "asset_1")
	r.Refuses("export_interchange", args{"path": "twin.edl", "overwrite": true}, fault.InvalidArgument, "asset_1")
	r.Contains(string(testkit.Must(os.ReadFile(mine))(t)), "mine")
	r.Do("export_interchange", args{"path": mine, "overwrite": true})
	r.Contains(string(testkit.Must(os.ReadFile(mine))(t)), "TITLE:")
}

func TestMissingMediaIsRelinkedByNameWithItsTimecode(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	from, footage := filmtest.New(t), cameraFootage(t, 1, ntsc, "10:21:00;02")
	from.Start(nil, testenv.Copy(t, footage, from.Path("card/shot.mp4")))
	from.Do("clip_add", args{"asset_id": "asset_1", "in": 1.001, "out": 1.335})
	from.Do("clip_add", args{"asset_id": "asset_1", "in": 0, "out": 0.167})
	for _, ending := range extensions {
		exportTimeline(from, "cut"+ending)
	}
	os.RemoveAll(from.Path("card"))
	for _, ending := range extensions {
		r := filmtest.New(t)
		r.Start(nil)
		taken := importTimeline(r, from.Path("cut"+ending))
		if again := importTimeline(r, from.Path("cut"+ending)); len(taken.Offline) != 1 || !slices.Equal(again.Offline, taken.Offline) {
			t.Fatalf("%s has %v offline, and then %v", ending, taken.Offline, again.Offline)
		}
		r.Contains(r.JSON("asset_get", args{"asset_id": "asset_1"}), `"offline":true`)
		r.Look("timeline_render_frame", args{"timeline_id": taken.ID, "at": 0})
		testenv.Copy(t, footage, r.Path("disk/day 1/SHOT.mp4"))
		r.Do("asset_relink", args{"path": "disk"})
		checkOutline(t, r, taken.ID, "V1 0-10 shot.mp4 in 30", "V1 10-15 shot.mp4")
		if ending == ".edl" {
			film := r.Export("film.mp4", args{"timeline_id": taken.ID})
			testenv.Shows(t, film.Path, append(testmedia.Run(1, 30, 10), testmedia.Run(1, 0, 5)...))
		}
	}
}

func TestMusicIsWrittenAsItIsHeardAndAMissingStillStaysAStill(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	still := testenv.Copy(t, testenv.Made(t, "logo.png", "-f lavfi -i testsrc=s=64x48 -frames:v 1"), r.Path("gone/logo.png"))
	r.Start(args{"fps": "25"}, still, testenv.Made(t, "song.mov", "-f lavfi -i sine=d=1.01 -c:a pcm_s16le -movflags use_metadata_tags -metadata timecode=00:00:00:05"))
	r.Do("clip_add", args{"asset_id": "asset_1", "duration": 2.4, "fit": "contain"})
	r.Do("clip_add", args{"asset_id": "asset_2", "loop": true})
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_2"}), "00:00:00:05")
	os.Remove(still)
	other := filmtest.New(t)
	other.Start(nil)
	for _, ending := range extensions {
		handed := exportTimeline(r, "cut"+ending)
		r.Contains(omissionsText(handed.LeftOut)+handed.Warnings[0], "fade of music", "offline: asset_1")
		taken := importTimeline(other, handed.Path)
		checkOutline(t, other, taken.ID, "V1 0-60 logo.png", "A1 0-25 song.mov", "A1 25-50 song.mov", "A1 51-60 song.mov")
		r.Contains(other.JSON("asset_get", args{"asset_id": taken.Offline[0]}), `"kind":"image"`)
	}
}
