package flow_test

import (
	"math"
	"os"
	"testing"

	"golang.org/x/sync/errgroup"

	"caskfilm/e2e/flowtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/flow/audio"
	"caskfilm/flow/edit"
	"caskfilm/internal/fault"
	"caskfilm/media/dsp"
	"caskfilm/media/mediatime"
)

// toneFile is eight seconds of 200 Hz, and talkFile one of 3 kHz.
func toneFile(t *testing.T) string {
	return testenv.Made(t, "tone.wav", "-f lavfi -i aevalsrc=sin(2*PI*200*t)/20:d=8:s=8000")
}

func talkFile(t *testing.T) string {
	return testenv.Made(t, "talk.wav", "-f lavfi -i aevalsrc=sin(2*PI*3000*t)/100:d=1:s=16000")
}

// songFile has a beat every half second from 0.25 s. Its chord changes at 1.25 s and each fourth beat after, so it opens with a pickup.
func songFile(t *testing.T) string {
	const chord = `sin(2*PI*t*220*pow(2\,mod(5*floor((t+0.75)/2)\,12)/12))`
	return testenv.Made(t, "song.wav", `-f lavfi -i aevalsrc=gte(t\,0.25)*exp(-12*mod(t-0.25\,0.5))*`+chord+`/2:d=10:s=8000`)
}

// heard is the sound of an export.
type heard []float32

func exportSound(t *testing.T, e *flowtest.Env, more args) heard {
	t.Helper()
	e.Export("sound.mov", more)
	return testkit.Must(testmedia.DecodeSound(e.Path("sound.mov"), 0))(t)
}

// level is that of one pitch in dB, over 50 ms from a time.
func (h heard) level(hertz, at float64) float64 {
	const window = dsp.SampleRate / 20
	var re, im float64
	for i, sample := range h[int(at*dsp.SampleRate):][:window] {
		sin, cos := math.Sincos(2 * math.Pi * hertz * float64(i) / dsp.SampleRate)
		re, im = re+float64(sample)*cos, im+float64(sample)*sin
	}
	return dsp.Decibels(2*math.Hypot(re, im)/window + 1e-9)
}

func wantWithin(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.3f, want %.3f", what, got, want)
	}
}

func secondsOf(s edit.Seconds) float64 { return s.Ticks().Over(mediatime.Second) }

func getSound(e *flowtest.Env, within args) audio.Soundtrack {
	e.T.Helper()
	return testenv.Ask[audio.Soundtrack](e, "audio_get", within)
}

var tinyFilm = args{"width": 32, "height": 18, "fps": 1, "duration": 7}

func TestMusicIsLevelledDucksAndFadesByDefault(t *testing.T) {
	t.Parallel()
	e := warmProject(t, tinyFilm)
	if added := e.Do("audio_add", args{"path": toneFile(t)}); added.ID != "sound_1" || len(added.Added) != 2 {
		t.Fatalf("one commit added %+v", added)
	}
	wantWithin(t, "the loudness", getSound(e, args{"end": 4}).Loudness.Integrated, -16, 0.2)
	e.Do("audio_add", args{"path": talkFile(t), "role": "voice", "at": 1})
	e.Do("audio_add", args{"path": talkFile(t), "at": 4, "gain_db": 20}) // an effect, which lowers nothing

	sound := exportSound(t, e, nil)
	full := sound.level(200, 0.3)
	wantWithin(t, "the music under the voice", sound.level(200, 1.5)-full, -12, 0.3)
	wantWithin(t, "the music under the effect", sound.level(200, 4.5)-full, 0, 0.3)
	wantWithin(t, "the music halfway through its fade", sound.level(200, 5.975)-full, -6, 0.3)
	wantWithin(t, "the effect", sound.level(3000, 4.5), -20, 0.3)
	if before, during := sound.level(3000, 0.94), sound.level(3000, 1.01); before > -70 || during < -22 {
		t.Errorf("the voice is at %.0f dB before its start, and %.0f dB after", before, during)
	}
	if !testing.Short() {
		part := exportSound(t, e, args{"start": 2, "end": 3})
		wantWithin(t, "the music's recovery in a part", part.level(200, 0.6), sound.level(200, 2.6), 0.1)
	}
}

func TestSettingsOfATrackAreHeard(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	e := warmProject(t, tinyFilm)
	e.Do("audio_add", args{"path": toneFile(t), "gain_db": 6})
	e.Do("audio_add", args{"path": talkFile(t), "role": "voice", "at": 3, "gain_db": 20})
	e.Do("audio_set", args{"sound_id": "sound_1", "at": 1, "in": 2, "out": 6, "fade_in": 1, "fade_out": 0})
	e.Do("audio_set", args{"track_id": "sound_2", "muted": true})
	sound := exportSound(t, e, nil)
	for at, want := range map[float64]float64{1.475: -26, 3.5: -20, 4.9: -20} {
		wantWithin(t, "the music", sound.level(200, at), want, 0.3)
	}
	if loudest := max(sound.level(200, 0.9), sound.level(200, 5.05), sound.level(3000, 3.5)); loudest > -70 {
		t.Errorf("what should be silent is at %.0f dB", loudest)
	}
	e.Do("audio_set", args{"sound_id": "sound_1", "target_lufs": -30})
	wantWithin(t, "the loudness", getSound(e, args{"start": 2, "end": 5}).Loudness.Integrated, -30, 0.2)
}

func TestAVideoIsHeardOnlyIfItAsks(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	e := warmProject(t, args{"width": 32, "height": 18, "fps": 1, "duration": 4})
	video := testenv.Made(t, "rising.mov",
		`-f lavfi -i color=s=32x18:r=1:d=3 -f lavfi -i aevalsrc=sin(2*PI*t*400*(1+floor(t)))/10:d=3:s=8000 -c:a pcm_s16le`)
	e.Do("library_import", args{"paths": []string{video}})
	node := e.Add("image", args{"asset_id": "asset_1", "start": 1, "in": 1, "speed": 2, "loop": true})
	if getSound(e, nil).Loudness != nil {
		t.Error("it is heard unasked")
	}
	e.Do("node_set", args{"node_ids": []any{node}, "properties": args{"volume": 0.5}})
	sound := exportSound(t, e, nil)
	for at, hertz := range map[float64]float64{1.2: 800, 1.7: 1200, 2.2: 800, 3.7: 1200} {
		wantWithin(t, "the video's pitch", sound.level(hertz, at), -26, 0.5)
	}
	if early := sound.level(800, 0.9); early > -70 {
		t.Errorf("it is at %.0f dB before its start", early)
	}
}

func TestBeatOneIsTheFirstDownbeatThatIsHeard(t *testing.T) {
	t.Parallel()
	e := warmProject(t, args{"duration": 6})
	wantBeats := func(first float64) {
		t.Helper()
		e.Do("marker_set", args{"name": "drop", "time": "bar 2"})
		composition := e.State().Composition()
		wantWithin(t, "beat 1", secondsOf(edit.Seconds(composition.Tempo.Beat(1))), first, 0.015)
		wantWithin(t, "bar 2", secondsOf(edit.Seconds(composition.Markers[0].Time)), first+2, 0.015)
	}
	e.Do("audio_add", args{"path": songFile(t), "gain_db": 0})
	e.Do("audio_set_tempo", nil)
	wantBeats(1.25)
	got := getSound(e, args{"start": 2})
	if got.FirstBeat != 3 || len(got.Beats) != 8 || got.FirstBar != 2 || len(got.Bars) != 2 || got.Bars[0] != got.Beats[2] {
		t.Errorf("from 2 s, the grid is %+v", got.Grid)
	}
	found := testenv.Ask[audio.Beats](e, "audio_find_beats", args{"asset_id": "asset_1"})
	wantWithin(t, "the tempo", found.Tempo, 120, 0.2)
	wantWithin(t, "the first downbeat", secondsOf(*found.FirstDownbeat), 1.25, 0.015)

	e.Do("audio_set", args{"sound_id": "sound_1", "at": 1})
	wantBeats(2.25)
	e.Do("audio_set", args{"sound_id": "sound_1", "at": 0, "in": 2})
	wantBeats(1.25)
	e.Do("audio_set", args{"sound_id": "sound_1", "in": 3.26})
	wantBeats(0)
	e.Do("audio_set_tempo", args{"offset": 2.52})
	wantBeats(0.49)
	e.Do("audio_remove", args{"sound_id": "sound_1"})
	wantBeats(0.49)
	e.Do("audio_set_tempo", args{"bpm": 90, "offset": 0.5, "beats_per_bar": 3})
	wantBeats(0.5)
}

func TestTracksCanBeAddedAllAtOnce(t *testing.T) {
	t.Parallel()
	e, path := warmProject(t, nil), talkFile(t)
	var calls errgroup.Group
	for range 12 {
		calls.Go(func() error { return e.Try("audio_add", args{"path": path}) })
	}
	if err := calls.Wait(); err != nil || e.State().Sounds.Len() != 12 || e.State().Assets.Len() != 1 {
		t.Errorf("there are %d tracks of %d assets: %v", e.State().Sounds.Len(), e.State().Assets.Len(), err)
	}
}

func TestALongStretchIsReadInParts(t *testing.T) {
	t.Parallel()
	e := warmProject(t, args{"duration": 200})
	e.Do("audio_set_tempo", args{"bpm": 130})
	first := getSound(e, nil)
	rest := getSound(e, args{"start": first.NextStart})
	if rest.FirstBeat != len(first.Beats)+1 || len(first.Beats)+len(rest.Beats) != 434 || rest.NextStart != 0 {
		t.Errorf("%d beats were followed by %d from beat %d", len(first.Beats), len(rest.Beats), rest.FirstBeat)
	}
}

func TestSoundRefusals(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	e := warmProject(t, nil)
	e.Refuses("audio_set_tempo", nil, fault.InvalidArgument, "no music")
	e.Refuses("audio_add", nil, fault.InvalidArgument, "path or asset_id")
	e.Refuses("audio_add", args{"path": redImage(t)}, fault.InvalidArgument, "has no sound")
	e.Refuses("audio_add", args{"path": toneFile(t), "in": 8}, fault.OutOfRange, "before the file's end")
	e.Refuses("audio_add", args{"path": toneFile(t), "out": 9}, fault.OutOfRange, "within the file's")
	if len(listAssets(e, nil)) > 0 {
		t.Fatal("a refused track left its file in the library")
	}
	own := testenv.Copy(t, toneFile(t), e.Path("tone.wav"))
	e.Contains(e.JSON("audio_add", args{"path": own, "role": "voice", "in": 2, "gain_db": 0}), "cut off by the composition's end")
	e.Refuses("audio_set", args{"sound_id": "sound_1", "gain_db": 1, "target_lufs": -20}, fault.InvalidArgument, "either")
	e.Refuses("audio_set", args{"sound_id": "sound_2"}, fault.NotFound, "sound_2")
	e.Refuses("audio_remove", nil, fault.InvalidArgument, "sound_id")
	e.Refuses("audio_set_tempo", nil, fault.BadMedia, "no steady beat")
	e.Refuses("library_import", args{"paths": []string{talkFile(t)}, "replace": "asset_1"}, fault.OutOfRange, "sound_1")
	testkit.Must(0, os.Remove(own))(t)
	e.Contains(e.JSON("audio_get", nil), `"sound_1"`, "media is offline")
}

func TestARecordingOfSpeechIsTakenForAVoice(t *testing.T) {
	t.Parallel()
	// Its syllables come at an uneven pace, and the song's notes at an even one.
	const syllables = `sin(2*PI*180*t)*pow(max(sin(22*t+5*sin(1.7*t)+t*t/3)\,0)\,2)/4`
	talk := testenv.Made(t, "syllables.wav", "-f lavfi -i aevalsrc="+syllables+":d=8:s=8000")
	e := flowtest.New(t)
	for _, path := range []string{talk, songFile(t)} {
		e.Do("audio_add", args{"path": path, "gain_db": 0})
	}
	if tracks := getSound(e, nil).Tracks; tracks[0].Role != "voice" || tracks[1].Role != "music" {
		t.Errorf("the tracks are %+v", tracks)
	}
}
