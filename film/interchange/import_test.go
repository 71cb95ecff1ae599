package interchange_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/project"
	"caskfilm/film/exports"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// These are in the manner of other programs, and are the fuzzers' seeds too.
const (
	foreignEDL = `TITLE: Reel one
FCM: NON-DROP FRAME
001  BL       V     C        00:00:00:00 00:00:00:00 01:00:00:00 01:00:00:00
001  A001     V     D    010 01:00:01:00 01:00:02:00 01:00:00:00 01:00:01:00
* TO CLIP NAME: shot
002  A001     A     C        01:00:01:00 01:00:02:05 01:00:00:00 01:00:01:05
* FROM CLIP NAME: shot
003  A001     A2    C        01:00:01:00 01:00:02:05 01:00:00:00 01:00:01:05
* FROM CLIP NAME: shot
004  A001     V     C        01:00:02:00 01:00:02:00 01:00:01:00 01:00:01:00
004  A001     V     W001 005 01:00:00:20 01:00:02:10 01:00:01:00 01:00:01:20
M2   A001       050.0                01:00:00:20
* FROM CLIP NAME: shot
* TO CLIP NAME: shot
* LOC: 01:00:01:24 RED     Look here
* ASC_SAT 0.9
> LOC: 01:00:00:03 RED     Quoted
005  A001     V     C        01:00:02:10 01:00:02:10 01:00:01:20 01:00:01:20
005  BL       V     D    004 00:00:00:00 00:00:00:04 01:00:01:20 01:00:01:24
`
	foreignFCPXML = `<fcpxml version="1.9"><resources>
<format id="f" frameDuration="1/25s" width="640" height="360"/><format id="g" frameDuration="1/24s"/>
<asset id="a" start="3600s" duration="4s" hasVideo="1" hasAudio="1" format="f"><media-rep src="file:///gone/shot.mp4"/></asset>
<asset id="b" start="0s" duration="10s" hasVideo="1" format="g" src="film%20scan.mov"/>
<media id="m"><multicam format="f"><mc-angle angleID="1"><gap duration="1s"/><asset-clip ref="a" offset="1s" start="3600s" duration="4s"/></mc-angle></multicam></media>
</resources><project name="P"><sequence format="f" tcStart="10s"><spine>
<asset-clip ref="b" offset="10s" start="1s" duration="1s"><conform-rate srcFrameRate="24"/><filter-video name="Glow"/>
 <clip lane="1" offset="29/24s" start="3601s" duration="2/5s"><video ref="a" offset="3600s" start="3600s" duration="4s"/></clip><marker start="34/24s" value="M"/></asset-clip>
<asset-clip ref="a" offset="11s" start="3602s" duration="1s" audioStart="18009/5s" audioDuration="6/5s"/>
<mc-clip ref="m" offset="12s" start="2s" duration="1s"><mc-source angleID="1"/></mc-clip>
</spine></sequence></project></fcpxml>`
	foreignXMEML = `<xmeml version="5"><sequence><name>S</name><rate><timebase>25</timebase></rate><media><video><track>
<clipitem><name>one</name><start>0</start><end>-1</end><in>10</in><out>35</out><file id="f"><pathurl>file://localhost/D%3a/gone/shot.mp4</pathurl></file></clipitem>
<transitionitem><start>15</start><end>25</end><alignment>center</alignment><effect><name>Iris</name></effect></transitionitem>
<clipitem><start>-1</start><end>40</end><in>5</in><out>30</out><duration>50</duration><file id="f"/><filter><effect><effectid>timeremap</effectid>
<parameter><parameterid>speed</parameterid><value>200</value></parameter><parameter><parameterid>reverse</parameterid><value>TRUE</value></parameter></effect></filter></clipitem>
<generatoritem><name>Bars</name><start>40</start><end>50</end></generatoritem></track></video><audio>
<track><clipitem><start>0</start><end>20</end><in>10</in><out>30</out><file id="f"/><sourcetrack><trackindex>1</trackindex></sourcetrack></clipitem></track>
<track><clipitem><start>0</start><end>20</end><in>10</in><out>30</out><file id="f"/><sourcetrack><trackindex>2</trackindex></sourcetrack></clipitem></track>
</audio></media></sequence></xmeml>`
)

func otioRange(start, length, rate int) string {
	return fmt.Sprintf(`{"start_time":{"value":%d,"rate":%d},"duration":{"value":%d,"rate":%[2]d}}`, start, rate, length)
}

func otioClip(start, length, rate int) string {
	return `{"OTIO_SCHEMA":"Clip.1","media_reference":{"OTIO_SCHEMA":"ExternalReference.1","target_url":"shot.mp4"},` +
		`"source_range":` + otioRange(start, length, rate) + `}`
}

func otioTimeline(children ...string) string {
	return `{"OTIO_SCHEMA":"Timeline.1","metadata":{"x":-Infinity,"y":"NaN\""},"global_start_time":{"value":0,"rate":25},` +
		`"tracks":{"OTIO_SCHEMA":"Stack.1","children":[` +
		`{"OTIO_SCHEMA":"Track.1","kind":"Video","children":[` + strings.Join(children, ",") + `]}]}}`
}

// foreignOTIO has clips of 10.42 frames, and one that runs past the end of its file.
var foreignOTIO = otioTimeline(otioClip(86400, 10, 24), otioClip(86424, 10, 24), otioClip(86448, 10, 24), otioClip(90090, 20, 25))

// envWithShot has an empty project, and beside it a file of 100 frames from 01:00:00:00.
func envWithShot(t *testing.T) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(nil)
	testenv.Copy(t, cameraFootage(t, 3, mediatime.PerSecond(25), "01:00:00:00"), r.Path("shot.mp4"))
	return r
}

func TestOtherProgramsWaysOfSayingThings(t *testing.T) {
	t.Parallel()
	r := envWithShot(t)
	for _, c := range []struct {
		name, text  string
		lines, lost []string
	}{
		{"a.edl", foreignEDL, []string{
			"V1 0-25 shot.mp4 in 25 dissolve 0+5 muted fades 10+0", "V1 25-49 shot.mp4 in 20 x2 muted fades 0+4", "A1 0-30 shot.mp4 in 25",
			`marker 49 "Look here"`, "from 01:00:00:00",
		}, []string{"W001", "ASC_SAT", "Quoted"}},
		{"a.fcpxml", foreignFCPXML, []string{
			"V1 0-25 film scan.mov in 25 x1.042 muted", "V1 25-50 shot.mp4 in 50 muted", "V1 50-75 shot.mp4 in 25",
			"V2 5-15 shot.mp4 in 25 muted",
			"A1 20-50 shot.mp4 in 45", `marker 10 "M"`, "from 00:00:10:00",
		}, []string{"Glow", "multicam"}},
		{"a.xml", foreignXMEML, []string{
			"V1 0-20 shot.mp4 in 10 dissolve 5+5", "V1 20-40 shot.mp4 in 40 x2 reversed muted", `V1 40-50 "Bars" disabled`,
		}, []string{"Iris", "generated pictures"}},
		{"a.otio", foreignOTIO, []string{
			"V1 0-10 shot.mp4 muted", "V1 10-21 shot.mp4 in 25 muted", "V1 21-31 shot.mp4 in 50 muted",
			"V1 31-41 shot.mp4 in 90 muted", `V1 41-51 "Gap" disabled`,
		}, []string{"outside their media"}},
	} {
		taken := importTimeline(r, testkit.Write(t, r.Path(c.name), c.text))
		checkOutline(t, r, taken.ID, c.lines...)
		r.Contains(omissionsText(taken.LeftOut), c.lost...)
	}
}

func TestAnImportIsOneUndoEntry(t *testing.T) {
	t.Parallel()
	r := envWithShot(t)
	before := fmt.Sprint(project.Counts(r.Editor.Current().Snapshot()))
	importTimeline(r, testkit.Write(t, r.Path("a.fcpxml"), foreignFCPXML))
	r.Do("history_undo", nil)
	if after := fmt.Sprint(project.Counts(r.Editor.Current().Snapshot())); after != before {
		t.Errorf("the project had %s, and after undo has %s", before, after)
	}
}

func TestTheRateOfAnEDL(t *testing.T) {
	t.Parallel()
	r := envWithShot(t)
	list := testkit.Write(t, r.Path("a.edl"), "\ufeff"+strings.NewReplacer("\n", "\r", " ", "\u00a0").Replace(foreignEDL))
	r.Contains(fmt.Sprint(importTimeline(r, list).Warnings), "read at 25 fps")
	r.Refuses("timeline_import", args{"path": list, "fps": "24"}, fault.InvalidArgument, "line 19", "past frame 23")
	film := testenv.Ask[exports.ImportResult](r.Client, "timeline_import", args{"path": list, "fps": "29.97"}).ID
	r.Contains(r.JSON("timeline_get", args{"timeline_id": film}), `"fps":"30000/1001"`, `"in":1.001`)
	otio := testkit.Write(t, r.Path("a.otio"), foreignOTIO)
	r.Refuses("timeline_import", args{"path": otio, "fps": "30"}, fault.InvalidArgument, "fps is for an EDL")
}

func TestRelinkingByNameTakesOnlyAFileThatFits(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r, pal := filmtest.New(t), mediatime.PerSecond(25)
	r.Start(nil)
	stripped := testenv.Copy(t, cameraFootage(t, 5, pal, ""), r.Path("shot.mp4"))
	taken := importTimeline(r, testkit.Write(t, r.Path("a.edl"), foreignEDL))
	r.Contains(fmt.Sprint(taken.Offline, taken.Warnings), "[asset_1]", "does not have what the clips play")
	r.Refuses("asset_relink", args{"asset_id": "asset_1", "path": stripped}, fault.BadMedia, "replace")

	testenv.Copy(t, cameraFootage(t, 3, pal, "01:00:00:00"), r.Path("cards/1/shot.mp4"))
	testenv.Copy(t, cameraFootage(t, 4, mediatime.PerSecond(24), "02:00:00:10"), r.Path("cards/2/shot.mp4"))
	r.Do("asset_relink", args{"path": "cards"})
	r.Contains(r.JSON("asset_get", args{"asset_id": "asset_1"}), "cards/1/shot.mp4")
	r.Do("history_undo", nil)

	testenv.Copy(t, testenv.Made(t, "other.mov", "-i $ -c copy -timecode 01:00:00:00", stripped), r.Path("cards/3/shot.mov"))
	r.Refuses("asset_relink", args{"path": "cards"}, fault.NotFound, "both", "cards/3/shot.mov")
	r.Do("asset_relink", args{"asset_id": "asset_1", "path": stripped, "replace": true})
	r.Contains(outline(r, "timeline_2", everything), "V1 0-25 shot in 25 ")
}

// exponentialFCPXML is a small file in which each multicam clip holds the next one twice.
func exponentialFCPXML(levels int) string {
	text := `<fcpxml><resources><format id="f" frameDuration="1/25s"/><media id="m0"><multicam><mc-angle><title duration="1s"/></mc-angle></multicam></media>`
	use := func(level int) string {
		return fmt.Sprintf(`<mc-clip ref="m%d" duration="1s"><mc-source/></mc-clip>`, level)
	}
	for level := range levels {
		text += fmt.Sprintf(`<media id="m%d"><multicam><mc-angle>%s%[2]s</mc-angle></multicam></media>`, level+1, use(level))
	}
	return text + `</resources><project><sequence format="f"><spine>` + use(levels) + `</spine></sequence></project></fcpxml>`
}

func TestBadFilesNameTheirCauseAndChangeNothing(t *testing.T) {
	t.Parallel()
	r := envWithShot(t)
	before := r.Editor.Current().Snapshot().Revision
	with := func(text, old, new string) string { return strings.Replace(text, old, new, 1) }
	selfNesting := with(with(foreignXMEML, "<sequence>", `<sequence id="s">`), `<file id="f"/>`, `<sequence id="s"/>`)
	const invalid, tooMuch = fault.InvalidArgument, fault.OutOfRange
	for _, c := range []struct {
		name, text string
		code       fault.Code
		says       string
	}{
		{"a.aaf", "x", invalid, "must end in"},
		{"a.edl", " \n", invalid, "empty"},
		{"a.edl", "TITLE: caf\xe9", invalid, "UTF-8"},
		{"a.edl", "0 10 1\n20 30 0\n", invalid, "no line is a CMX 3600 event"},
		{"a.edl", with(foreignEDL, "01:00:02:05 ", ""), invalid, "line 6 is not an event"},
		{"a.edl", with(foreignEDL, "01:00:02:05", "01:00:09:05"), invalid, "event 002 do not match"},
		{"a.edl", with(foreignEDL, "001  BL", "000  BL"), invalid, "outgoing source"},
		{"a.otio", foreignOTIO[:200], invalid, "not valid JSON"},
		{"a.otio", `{"name":"package"}`, invalid, "holds no timeline"},
		{"a.otio", otioTimeline(otioClip(0, -5, 25)), invalid, "negative duration"},
		{"a.otio", otioTimeline(otioClip(0, 5, 0)), invalid, "0 is not a frame rate"},
		{"a.otio", otioTimeline(otioClip(0, 25*3600*25, 25)), tooMuch, "24 hours"},
		{"a.otio", otioTimeline(), invalid, "has no clips"},
		{"a.otio", strings.Repeat("[", 1000), tooMuch, "nested more than"},
		{"a.xml", "<html/>", invalid, "<html>"},
		{"a.xml", foreignXMEML[:300], invalid, "line 3"},
		{"a.xml", with(foreignXMEML, "<start>0<", "<start>soon<"), invalid, `"soon"`},
		{"a.xml", strings.Repeat("<a>", 1000), tooMuch, "nested more than"},
		{"a.xml", `<!DOCTYPE xmeml [<!ENTITY e SYSTEM "shot.mp4">]><xmeml>&e;</xmeml>`, invalid, "&e;"},
		{"a.xml", selfNesting, invalid, "inside itself"},
		{"a.fcpxml", with(foreignFCPXML, `ref="b"`, `ref="z"`), invalid, `"z", which is not among the resources`},
		{"a.fcpxml", with(foreignFCPXML, "6/5s", "6/0s"), invalid, "6/0s"},
		{"a.fcpxml", exponentialFCPXML(40), tooMuch, "unfolds into more than"},
	} {
		r.Refuses("timeline_import", args{"path": testkit.Write(t, r.Path(c.name), c.text)}, c.code, c.says)
	}
	r.Refuses("timeline_import", args{"path": "none.otio"}, fault.NotFound, "none.otio")
	huge := testkit.Write(t, r.Path("huge.otio"), "")
	if err := os.Truncate(huge, 1<<30); err != nil {
		t.Fatal(err)
	}
	r.Refuses("timeline_import", args{"path": huge}, tooMuch, "the limit")
	if r.Editor.Current().Snapshot().Revision != before {
		t.Error("a refused import changed the project")
	}
}
