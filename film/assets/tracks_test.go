package assets_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"caskfilm/common/analyses"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
)

// The parts of a recording. Each is noise with a tone in it, whose level tells how many times it is heard.
var parts = map[string]string{
	"desktop": "(0.1*sin(2*PI*500*t)+0.2*(random(0)-0.5))",
	"mic":     "(0.1*sin(2*PI*1300*t)+0.05*sin(9000*t*t))",
}

// recording has a track for each expression.
func recording(t *testing.T, name, options string, tracks ...string) string {
	var inputs, maps string
	for i, track := range tracks {
		track = strings.NewReplacer("desktop", parts["desktop"], "mic", parts["mic"]).Replace(track)
		inputs += "-f lavfi -i aevalsrc=" + track + ":d=2:s=48000 "
		maps += fmt.Sprintf("-map %d -metadata:s:%[1]d title=Track%[1]d ", i)
	}
	return testenv.Made(t, name, inputs+maps+"-c:a aac -b:a 160k "+options)
}

// times is how many times over a part's tone is in a sound.
func times(sound []float32, hertz float64) float64 {
	var along, across float64
	middle := sound[testmedia.SampleRate/2:][:testmedia.SampleRate]
	for n, sample := range middle {
		sin, cos := math.Sincos(2 * math.Pi * hertz * float64(n) / testmedia.SampleRate)
		along, across = along+sin*float64(sample), across+cos*float64(sample)
	}
	return 2 * math.Hypot(along, across) / testmedia.SampleRate / 0.1
}

func TestARecordersTracksAreEachHeardOnce(t *testing.T) {
	for name, c := range map[string]struct {
		tracks        []string
		options, says string
		reading       args
		want          string
	}{
		"apart.mkv":      {tracks: []string{"desktop", "mic"}, says: `hear 0 \"Track0\" and 1 \"Track1\"`, want: "1 1"},
		"apart.mp4":      {tracks: []string{"0", "desktop", "mic", "mic"}, says: "is already in 2", want: "1 1"},
		"mix first.mkv":  {tracks: []string{"desktop+mic", "mic", "desktop"}, says: `2 \"Track2\" is already in 0`, want: "1 1"},
		"mix last.mov":   {tracks: []string{"mic", "desktop", "desktop+mic"}, says: "is already in 2", want: "1 1"},
		"two codecs.mkv": {tracks: []string{"desktop", "desktop"}, options: "-c:a:1 ac3", says: "is already in 0", want: "1 0"},
		"dubbed.mkv": {tracks: []string{"desktop", "mic"}, options: "-metadata:s:1 language=ger",
			says: "another language", want: "1 0"},
		"one language.mkv": {tracks: []string{"desktop", "mic"}, options: "-metadata:s:0 language=deu -metadata:s:1 language=ger",
			want: "1 1"},
		"commentary.mkv": {tracks: []string{"desktop", "mic"}, options: "-disposition:1 comment", says: "commentary", want: "1 0"},
		"chosen.mkv":     {tracks: []string{"desktop", "mic"}, reading: args{"asset_id": "asset_1", "sound_stream": 1}, want: "0 1"},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			r.Start(args{"width": 32, "height": 18})
			if r.Contains(r.JSON("library_import", args{"paths": recording(t, name, c.options, c.tracks...)}), c.says); c.reading != nil {
				r.Do("asset_interpret", c.reading)
			}
			r.Do("clip_add", args{"asset_id": "asset_1"})
			sound := testkit.Must(testmedia.DecodeSound(r.Export("film.wav", args{"preset": "audio"}).Path, 0))(t)
			if got := fmt.Sprintf("%.0f %.0f", times(sound, 500), times(sound, 1300)); got != c.want {
				t.Errorf("the desktop and the microphone are heard %s times", got)
			}
		})
	}
}

func TestTheMeterHearsEveryTrack(t *testing.T) {
	testkit.Case(t)
	r := filmtest.New(t)
	r.Start(nil, recording(t, "apart.mkv", "", "0", "mic"), recording(t, "alone.mkv", "", "mic"))
	peak := func(asset string) float64 {
		return float64(testenv.Ask[analyses.Loudness](r.Client, "asset_measure_loudness", args{"asset_id": asset}).TruePeak)
	}
	if both, alone := peak("asset_1"), peak("asset_2"); math.Abs(both-alone) > 0.5 {
		t.Errorf("the microphone peaks at %v, and by itself at %v", both, alone)
	}
}
