package interchange_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/film/exports"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

const resolveMarkers = `TITLE: Notes
FCM: NON-DROP FRAME

001  001      V     C        01:00:01:00 01:00:01:01 01:00:01:00 01:00:01:01  
 |C:ResolveColorBlue |M:Intro |D:1

002  001      V     C        01:00:03:00 01:00:03:01 01:00:03:00 01:00:03:01  
2 shots at 1:30 | too dark |C:ResolveColorRed |M:直して |D:15
`

func TestResolvesMarkerLists(t *testing.T) {
	t.Parallel()
	r := envWithShot(t)
	list := testkit.Write(t, r.Path("notes.edl"), resolveMarkers)
	alone := testenv.Ask[exports.ImportResult](r.Client, "timeline_import", args{"path": list, "fps": "25"})
	checkOutline(t, r, alone.ID, `marker 25 "Intro"`, `marker 75 "直して"`, "from 01:00:00:00")
	r.Contains(r.JSON("marker_list", args{"timeline_id": alone.ID}), `"end":3.6`, "2 shots at 1:30 | too dark")

	cut := "000  shot V C 01:00:00:00 01:00:04:00 00:59:59:20 01:00:03:20\n* FRAME RATE: 25\n"
	both := importTimeline(r, testkit.Write(t, r.Path("both.edl"), cut+resolveMarkers))
	checkOutline(t, r, both.ID, "V1 0-100 shot.mp4 muted", `marker 30 "Intro"`, `marker 80 "直して"`, "from 00:59:59:20")
	r.Refuses("timeline_import", args{"path": "both.edl", "timeline_id": both.ID}, fault.InvalidArgument, "has clips")

	// On a timeline they go by its timecode, or else from the hour, and never twice.
	for start, first := range map[string]string{"00:59:59:20 01:00:03:20": "marker 30", "00:00:00:00 00:00:04:00": "marker 25"} {
		film := importTimeline(r, testkit.Write(t, r.Path("cut.edl"), "1 shot V C 01:00:00:00 01:00:04:00 "+start+"\n* FRAME RATE: 25")).ID
		r.Do("timeline_import", args{"path": list, "timeline_id": film})
		r.Do("timeline_import", args{"path": list, "timeline_id": film})
		if got := outline(r, id.Timeline(film), everything); strings.Count(got, "marker") != 2 || !strings.Contains(got, first+` "Intro"`) {
			t.Error(got)
		}
	}
}

func TestNoEventOfAnEDLVanishes(t *testing.T) {
	t.Parallel()
	r := envWithShot(t)
	list := func(second string) string {
		return testkit.Write(t, r.Path("a.edl"), "001 AX V C 01:00:00:00 01:00:01:00 00:00:00:00 00:00:01:00\n* FROM CLIP NAME: shot\n"+
			second+"\n* FROM CLIP NAME: other\n")
	}
	const rest = " AX V C 00:00:00:00 00:00:01:00 00:00:01:00 00:00:02:00"
	for _, number := range []string{"002A", "2b", "001.1", "A002"} {
		checkOutline(t, r, importTimeline(r, list(number+rest)).ID, "V1 0-25 shot.mp4 muted", "V1 25-50 other muted")
	}
	checkOutline(t, r, importTimeline(r, list("* 002"+rest)).ID, "V1 0-25 shot.mp4 muted")
	for _, line := range []string{">002" + rest, "002*" + rest, "002A AX V C", rest} {
		r.Refuses("timeline_import", args{"path": list(line)}, fault.InvalidArgument, "line 3 is not an event")
	}
}

func TestAnEDLInAnotherEncoding(t *testing.T) {
	t.Parallel()
	r := envWithShot(t)
	for encoding, c := range map[string][2]string{"windows-1252": {"caf\xe9", "café"}, "shift_jis": {"\x8a\x43", "海"}} {
		list := testkit.Write(t, r.Path("a.edl"), strings.Replace(foreignEDL, "Look here", c[0], 1))
		r.Refuses("timeline_import", args{"path": list}, fault.InvalidArgument, "line 15", "encoding")
		film := r.Do("timeline_import", args{"path": list, "encoding": encoding}).ID
		r.Contains(r.JSON("marker_list", args{"timeline_id": film}), c[1])
	}
}

// That reader fails on any line before the first event but these two, and on a speed whose timecode has a semicolon.
// It drops a locator that has one, and takes a clip's file from a comment of its own.
func TestAnEDLKeepsToWhatOpenTimelineIOReads(t *testing.T) {
	t.Parallel()
	list := exportedText(t, oneTrackProject(t), "cut.edl")
	head := regexp.MustCompile(`^TITLE:.*\s+FCM:.*\s+001 .*\s+\* FRAME RATE: 30000/1001`)
	if !head.MatchString(list) || regexp.MustCompile(`(M2|LOC:) .*;`).MatchString(list) {
		t.Error(list)
	}
	testenv.Client{T: t}.Contains(list, "M2 ", "* LOC: ", "* OTIO REFERENCE FROM: /", "* OTIO REFERENCE TO: /")
}

// guessedEDL adds up at every rate. It has a dissolve, speeds, a freeze, a fade that crosses a second, and a marker.
const guessedEDL = `001 a.mp4 V C 10:00:01:02 10:00:01:20 01:00:00:02 01:00:00:20
* LOC: 01:00:01:05 RED here
002 a.mp4 V C 10:00:01:20 10:00:01:20 01:00:00:20 01:00:00:20
002 b.mp4 V D 006 00:00:00:20 00:00:01:10 01:00:00:20 01:00:01:10
003 a.mp4 V C 10:00:02:00 10:00:02:10 01:00:01:10 01:00:01:20
M2 a.mp4 048.0 10:00:02:00
004 b.mp4 V C 00:00:02:15 00:00:02:20 01:00:02:00 01:00:02:05
M2 b.mp4 -024.0 00:00:02:15
005 a.mp4 V C 10:00:03:01 10:00:03:06 01:00:02:05 01:00:02:10
M2 a.mp4 000.0 10:00:03:01
006 b.mp4 B C 00:00:01:10 00:00:01:20 01:00:02:10 01:00:02:20
007 b.mp4 B C 00:00:01:20 00:00:01:20 01:00:02:20 01:00:02:20
007 BL B D 010 00:00:00:20 00:00:01:15 01:00:02:20 01:00:03:15
008 song.wav A2 C 00:00:01:02 00:00:02:12 01:00:00:02 01:00:01:12
009 boom.wav A3 C 10:00:01:02 10:00:01:12 01:00:00:02 01:00:00:12
`

func TestAnEDLThatIsRelinkedComesOutAsIfItsMediaHadBeenThere(t *testing.T) {
	t.Parallel()
	for _, rate := range []mediatime.Rate{mediatime.NewRate(24000, 1001), mediatime.PerSecond(25), ntsc, mediatime.PerSecond(50)} {
		t.Run(rate.String(), func(t *testing.T) {
			if rate != ntsc {
				testkit.Slow(t)
			}
			r := filmtest.New(t)
			a := testenv.Copy(t, cameraFootage(t, 1, rate, "10:00:00:10"), r.Path("card/a.mp4"))
			b := testenv.Copy(t, cameraFootage(t, 2, rate, ""), r.Path("card/b.mp4"))
			stamp := mediatime.PerSecond(48000).Count(rate.Time(36000 * rate.Nominal()))
			boom := testenv.Made(t, "boom.wav", fmt.Sprintf("-f lavfi -i sine=d=3:r=48000 -write_bext 1 -metadata time_reference=%d", stamp))
			testenv.Copy(t, boom, r.Path("card/boom.wav"))
			song := testenv.Made(t, "song.wav", "-f lavfi -i sine=d=3")
			for _, folder := range []string{"card", "desk"} {
				testenv.Copy(t, song, r.Path(folder+"/song.wav"))
				testkit.Write(t, r.Path(folder+"/cut.edl"), guessedEDL)
			}
			// result imports a list into a new project, and then makes some calls.
			result := func(name, list string, steps ...step) string {
				r.Start(args{"name": name})
				cut := id.Timeline(importTimeline(r, list).ID)
				for _, step := range steps {
					r.Do(step.tool, step.args)
				}
				film, _ := r.Editor.Current().Snapshot().Timelines.All.Get(cut)
				return fmt.Sprintln(film.Format, film.Guess, outline(r, cut, everything))
			}
			relink := func(asset, path string) step { return step{"asset_relink", args{"asset_id": asset, "path": path}} }
			remove := step{"clip_delete", args{"clip_ids": "clip_3"}}
			search := step{"asset_relink", args{"path": "card"}}
			whole, edited := result("Whole", "card/cut.edl"), result("Edited", "card/cut.edl", remove)
			r.Contains(whole, rate.String())
			if got := result("Folder", "desk/cut.edl", search); got != whole {
				t.Errorf("relinked from a folder, it is\n%s\nwant\n%s", got, whole)
			}
			if got := result("Singly", "desk/cut.edl", remove, relink("asset_2", b), relink("asset_1", a), search); got != edited {
				t.Errorf("edited and then relinked, it is\n%s\nwant\n%s", got, edited)
			}
		})
	}
}

func TestAnEDLThatAddsUpAtSeveralRatesTakesThatOfItsFootage(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		footage      mediatime.Rate
		times, want  string
		fileIsCalled string
	}{
		{mediatime.NewRate(24000, 1001), "00:00:03:00 00:00:03:12 00:00:00:00 00:00:00:12", "24000/1001", "OTIO REFERENCE FROM"},
		{mediatime.NewRate(60000, 1001), "00:00:00:20 00:00:01:05 00:00:00:00 00:00:00:15", "30000/1001", "FROM FILE"},
		{mediatime.NewRate(24000, 1001), "00:00:00:20 00:00:01:05 00:00:00:00 00:00:00:10", "25", "SOURCE FILE"},
	} {
		r := filmtest.New(t)
		r.Start(nil)
		list := "001 AX V C " + c.times + "\n* " + c.fileIsCalled + ": " + cameraFootage(t, 1, c.footage, "")
		taken := importTimeline(r, testkit.Write(t, r.Path("a.edl"), list))
		film, _ := r.Editor.Current().Snapshot().Timelines.All.Get(id.Timeline(taken.ID))
		if film.Format.Rate.String() != c.want || len(taken.Offline) > 0 {
			t.Errorf("with footage at %s, %s was read at %s, with %v offline", c.footage, c.times, film.Format.Rate, taken.Offline)
		}
	}
}
