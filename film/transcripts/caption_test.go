package transcripts_test

import (
	"image"
	"os"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/transcripts"
	"caskfilm/internal/fault"
	"caskfilm/media/burnin"
	"caskfilm/media/graphic"
	"caskfilm/media/raster"
)

var size = image.Pt(320, 180)

func textsOf(r *filmtest.Env) (texts []string) {
	for _, cue := range cuesOf(r) {
		texts = append(texts, cue.Text)
	}
	return texts
}

func TestBreaksFallWhereTheyReadWell(t *testing.T) {
	r := newTalkProject(t)
	r.Do("captions_add", nil)
	wraps := func(want ...string) {
		t.Helper()
		if got := textsOf(r); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
	wraps("Good morning, um, everyone.", "Today we cut a film by its words.", "It is uh quicker than you might think,\nand never frays anything.")
	r.Do("captions_set_wrap", args{"max_lines": 1, "break_before": []int{10}})
	wraps("Good morning, um, everyone.", "Today we cut a film", "by its words.",
		"It is uh quicker than you might think,", "and never frays anything.")

	r.Do("captions_set_wrap", args{"max_lines": 2, "max_characters": 22})
	for text, want := range map[string][]string{
		"今天天气很好，我们一起去公园散步吧。":      {"今天天气很好，\n我们一起去公园散步吧。"},
		"明日は雨ですが、「東京タワー」へ行きましょう。": {"明日は雨ですが、", "「東京タワー」へ\n行きましょう。"},
	} {
		path := testkit.Write(t, r.Path("a.srt"), "00:00:00,000 --> 00:00:05,000\n"+text)
		r.Do("transcript_import", args{"asset_id": "asset_1", "path": path})
		wraps(want...)
	}
}

func TestEachWordIsLitOnItsFrame(t *testing.T) {
	testkit.Slow(t)
	r := newTalkProject(t)
	r.Do("clip_trim", args{"clip_id": "clip_1", "out": 6})
	r.Do("captions_add", args{"preset": "social"})
	film := testenv.Frames(t, r.Export("film.mp4", args{"preset": "lossless"}).Path, size)
	var changes, want []int
	for i := range film[1:] {
		if testenv.Difference(film[i], film[i+1]) > 60 {
			changes = append(changes, i+1)
		}
	}
	for word := range 12 {
		want = append(want, 15*word+3)
	}
	if !slices.Equal(changes, want) {
		t.Errorf("the picture changes on frames %v, not %v", changes, want)
	}
	if off := testenv.Difference(r.Look("timeline_render_frame", args{"at": 3.2, "width": size.X, "format": "png"}), film[96]); off > 12 {
		t.Errorf("a look is %d levels from the export", off)
	}
}

func TestEveryPresetStaysInTheSafeArea(t *testing.T) {
	testkit.Slow(t)
	r := newTalkProject(t)
	importWords(r, "asset_1", "Internationalisation notwithstanding, Donaudampfschifffahrtsgesellschaft wins widespread acclaim worldwide", nil)
	r.Do("captions_add", nil)
	for _, frame := range []image.Point{size, {180, 320}} {
		r.Do("timeline_set", args{"width": frame.X, "height": frame.Y})
		for _, preset := range burnin.PresetNames() {
			r.Do("captions_set_style", args{"preset": preset})
			ink := testenv.Ink(r.Look("timeline_render_frame", args{"at": 1.2, "width": frame.X, "format": "png"}))
			safe := graphic.SafeArea(frame)
			area := raster.Rect{Min: raster.PointOf(ink.Min), Max: raster.PointOf(ink.Max)}
			if ink.Empty() || area.Intersect(safe) != area {
				t.Errorf("%s is at %v, and the safe area of %v is %v", preset, ink, frame, safe)
			}
		}
	}
	r.Contains(r.JSON("captions_check", nil), "outside_safe_area")
}

func TestFixingAWordEncodesOnlyItsPiece(t *testing.T) {
	testkit.Slow(t)
	r := newTalkProject(t)
	r.Do("captions_add", nil)
	first := r.Export("film.mp4", nil)
	r.Do("transcript_replace", args{"find": "morning", "replace": "evening"})
	if again := r.Export("film.mp4", nil); first.Encoded < 300 || again.Encoded == 0 || again.Encoded > 120 {
		t.Errorf("%d frames were encoded, and then %d", first.Encoded, again.Encoded)
	}
}

func TestSoftTracksAndSidecars(t *testing.T) {
	r := newTalkProject(t)
	r.Do("clip_trim", args{"clip_id": "clip_1", "out": 4})
	r.Do("captions_add", args{"delivery": []string{"soft", "sidecar"}})
	french := []args{{"start": 1, "end": 2, "text": "Perdu"}, {"start": 2.5, "end": 3.5, "text": "Été\nà deux"}}
	r.Do("captions_import", args{"language": "fr", "delivery": []string{"soft"}, "cues": french})
	r.Do("range_extract", args{"start": 0.5, "end": 2})
	result := r.Export("film.mp4", nil)
	r.Contains(string(testkit.Must(os.ReadFile(r.Path("film.en.srt")))(t)), "00:00:00,100 --> 00:00:02,500\nGood Today we cut a")
	wants := map[string]string{
		"eng": "00:00.100 --> 00:02.500\nGood Today we cut a",
		"fra": "WEBVTT\n\n00:01.000 --> 00:02.000\nÉté\nà deux",
	}
	for language, want := range wants {
		got := testkit.Must(testmedia.FFmpeg("-i", result.Path, "-map", "0:m:language:"+language, "-f", "webvtt", "-"))(t)
		r.Contains(strings.ReplaceAll(string(got), "\r", ""), want)
	}
	if ink := testenv.Ink(testenv.Frame(t, result.Path, 40, size)); !ink.Empty() {
		t.Errorf("something is burned in at %v", ink)
	}
	os.Remove(result.Path)
	r.Refuses("export_start", args{"path": "film.mp4"}, fault.Exists, "film.en.srt")
	r.Refuses("captions_export", args{"path": "a.vtt"}, fault.InvalidArgument, "captions_1 (en)", "captions_2 (fr)")
	written := testenv.Ask[transcripts.WrittenFile](r.Client, "captions_export", args{"path": "a.vtt", "captions_id": "captions_2"})
	r.Contains(string(testkit.Must(os.ReadFile(written.Path))(t)), "00:00:01.000 --> 00:00:02.000\nÉté")
}

func TestCheckFindsWhatCannotBeRead(t *testing.T) {
	r := newTalkProject(t)
	r.Do("captions_import", args{"cues": []args{
		{"start": 0, "end": 1, "text": "Far more words than anyone could read in a second"}, {"start": 1, "end": 1.2, "text": "Blink"},
		{"start": 3, "end": 5, "text": "Over the name"}, {"start": 20, "end": 22, "text": "Too late"},
	}})
	r.Do("title_add", args{"text": "A name that is long enough to reach the middle", "style": "lower_third", "at": 3, "duration": 2})
	r.Contains(r.JSON("captions_check", nil), "too_fast", "too_brief", "covers_title", "past_the_end")
}

func TestCuesThatCountFromTheTimecodeAreMoved(t *testing.T) {
	r := newTalkProject(t)
	r.Do("timeline_set", args{"start_timecode": "09:59:58:00"})
	r.Do("captions_import", args{"fps": "25", "path": testkit.Write(t, r.Path("a.srt"), "10:00:00:10 --> 10:00:02:00\nHello")})
	r.Contains(r.JSON("captions_get", nil), `"start":2.4,"end":4,"text":"Hello"`)
	r.Contains(r.JSON("captions_import", args{"cues": []args{{"start": 20, "end": 21, "text": "Late"}}}),
		"1 cues start after the film ends")
}

func TestATitleSaysWhatItCannotShow(t *testing.T) {
	r := newTalkProject(t)
	r.Refuses("title_add", args{"text": "\u200b\u00ad", "at": 0}, fault.InvalidArgument, `\u200b`)
	r.Do("title_add", args{"text": "\u2060", "subtitle": "For {{ Name }}\n\u200b", "at": 0})
	r.Contains(r.JSON("project_check", nil), "unfilled_title")
	r.Contains(r.JSON("export_plan", nil), "{{name}}")
}

func TestANestKeepsItsCaptions(t *testing.T) {
	r := newTalkProject(t)
	r.Do("captions_add", args{"delivery": []string{"sidecar"}})
	r.Do("captions_import", args{"language": "fr", "delivery": []string{"burned", "sidecar"},
		"cues": []args{{"start": 2, "end": 4, "text": "Un"}}})
	r.Do("timeline_activate", args{"timeline_id": r.Do("timeline_create",
		args{"name": "Outer", "width": size.X, "height": size.Y, "fps": 30}).ID})
	nest := r.Do("clip_add", args{"asset_id": "timeline_1", "in": 1, "out": 5}).ID
	r.Do("clip_set_speed", args{"clip_id": nest, "speed": 2})
	r.Do("range_extract", args{"start": 0, "end": 0.2})
	r.Contains(r.JSON("captions_get", nil), `"tracks_in_nests":["captions_1","captions_2"]`)
	sidecar := func(language string) string {
		return strings.TrimPrefix(string(testkit.Must(os.ReadFile(r.Path("film."+language+".srt")))(t)), "\ufeff")
	}
	film := r.Export("film.mp4", args{"preset": "lossless"}).Path
	for frame, picture := range testenv.Frames(t, film, size) {
		if shown := !testenv.Ink(picture).Empty(); shown != (frame >= 9 && frame < 39) {
			t.Fatalf("frame %d has a caption: %v", frame, shown)
		}
	}
	r.Contains(sidecar("fr"), "00:00:00,300 --> 00:00:01,300\nUn")
	alone := sidecar("en")
	r.Contains(alone, "00:00:00,100 --> 00:00:01,800\neveryone. Today we cut a film by\n")

	r.Do("captions_add", args{"delivery": []string{"sidecar"}})
	r.Do("captions_import", args{"language": "fr", "delivery": []string{"sidecar"},
		"cues": []args{{"start": 0.3, "end": 1.3, "text": "Un."}}})
	r.Export("film.mp4", args{"preset": "lossless", "overwrite": true})
	if sidecar("en") != alone || strings.Count(sidecar("fr"), "Un") != 1 {
		t.Errorf("what both timelines caption is in\n%s\n%s", sidecar("en"), sidecar("fr"))
	}
}

func TestANestsCaptionsAreCheckedWrittenAndSoft(t *testing.T) {
	r := newTalkProject(t)
	for _, text := range []string{"Blink", "[door slams]"} {
		cue := args{"start": 2, "end": 2.2, "text": text}
		r.Do("captions_import", args{"language": "en", "delivery": []string{"soft"}, "cues": []args{cue}})
	}
	outer := r.Do("timeline_create", args{"name": "Outer", "width": size.X, "height": size.Y, "fps": 30}).ID
	r.Do("timeline_activate", args{"timeline_id": outer})
	r.Do("clip_add", args{"asset_id": "timeline_1", "in": 1.5, "out": 2.5})
	written := func(which args) string {
		which["path"], which["overwrite"] = "a.vtt", true
		return string(testkit.Must(os.ReadFile(testenv.Ask[transcripts.WrittenFile](r.Client, "captions_export", which).Path))(t))
	}
	r.Contains(r.JSON("captions_check", nil), "too_brief", "Blink", "door slams", `"start":0.5`)
	r.Refuses("captions_export", args{"path": "a.vtt"}, fault.InvalidArgument, "timeline_id", "captions_2 (en)")
	r.Contains(written(args{"captions_id": "captions_2"}), "02.000 --> 00:00:02.200\n[door")
	r.Contains(written(args{"captions_id": "captions_2", "timeline_id": outer}), "00.500 --> 00:00:00.700\n[door")

	r.Do("captions_import", args{"language": "en", "delivery": []string{"soft"}, "cues": []args{{"start": 0, "end": 0.4, "text": "Own"}}})
	film := r.Export("film.mp4", nil).Path
	soft := func(n string) string {
		return string(testkit.Must(testmedia.FFmpeg("-i", film, "-map", "0:s:"+n, "-f", "webvtt", "-"))(t))
	}
	for _, first := range []string{written(args{}), soft("0")} {
		r.Contains(first, "00.400\nOwn", "00.700\nBlink")
		if strings.Contains(first, "door") {
			t.Errorf("two tracks of one timeline are mixed in\n%s", first)
		}
	}
	r.Contains(soft("1"), "00.700\n[door")
}

func TestAnUnfoldedNestLeavesItsCaptions(t *testing.T) {
	r := newTalkProject(t)
	r.Do("captions_import", args{"cues": []args{{"start": 2, "end": 4, "text": "Kept"}}})
	r.Do("timeline_activate", args{"timeline_id": r.Do("timeline_create",
		args{"name": "Outer", "width": size.X, "height": size.Y, "fps": 30}).ID})
	r.Do("clip_unnest", args{"clip_id": r.Do("clip_add", args{"asset_id": "timeline_1", "in": 1}).ID})
	r.Contains(r.JSON("captions_get", nil), `"start":1,"end":3,"text":"Kept"`)
}
