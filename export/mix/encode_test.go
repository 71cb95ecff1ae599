package mix

import (
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"caskfilm/e2e/testmedia"
	"caskfilm/media/dsp"
	"caskfilm/media/ffmpeg"
)

// pluckedNotes is notes with sharp starts at uneven times, so that the encoder keeps changing its windows.
func pluckedNotes(samples int64) []dsp.Sample {
	sound, random := make([]dsp.Sample, samples), rand.New(rand.NewPCG(7, 7))
	var since, pitch float64
	for i := range sound {
		since++
		if random.IntN(4000) == 0 || i == 0 {
			since, pitch = 0, 0.02+0.3*random.Float64()
		}
		note := float32(0.4*math.Exp(-since/900)*math.Sin(pitch*since) + 0.1*math.Sin(0.05*float64(i)))
		sound[i] = dsp.Sample{note, 0.7 * note}
	}
	return sound
}

// noiseLevel returns the power of the difference between some samples and what was decoded, in dB.
func noiseLevel(want []dsp.Sample, got []float32) float64 {
	difference := make([]dsp.Sample, len(want))
	for i := range want {
		difference[i][0] = want[i][0] - got[i]
	}
	return dsp.RMSLevel(difference)
}

func TestStretchesOfAACJoinToTheSampleAndUnheard(t *testing.T) {
	const samples = 15*SampleRate + 77
	sound, dir := pluckedNotes(samples), t.TempDir()
	play := func(w io.Writer) error { return binary.Write(w, binary.LittleEndian, sound) }
	encoding := Encoding{Options: ffmpeg.Options{"c:a": "aac", "b:a": "192k", "aac_coder": "fast"}, Muxer: "mp4", Samples: samples}
	one, several := filepath.Join(dir, "one.mp4"), filepath.Join(dir, "several.mp4")
	raw, err := os.Create(filepath.Join(dir, "raw"))
	if err != nil {
		t.Fatal(err)
	}
	defer raw.Close()
	chunks := splitChunks(samples, 4, several)
	if err := encoding.encodeParallel(t.Context(), raw, chunks, play); err != nil {
		t.Fatal(err)
	}
	if err := joinChunks(several, chunks, samples); err != nil {
		t.Fatal(err)
	}
	if err := encoding.Encode(t.Context(), one, play); err != nil {
		t.Fatal(err)
	}
	whole, err := testmedia.DecodeSound(one, 0)
	if err != nil {
		t.Fatal(err)
	}
	joined, err := testmedia.DecodeSound(several, 0)
	if err != nil {
		t.Fatal(err)
	}
	if len(joined) < samples || len(joined) >= samples+packetSamples {
		t.Fatalf("%d samples were decoded, of %d", len(joined), samples)
	}
	worst := math.Inf(-1)
	for at := 0; at+packetSamples <= samples; at += packetSamples {
		worst = max(worst, noiseLevel(sound[at:at+packetSamples], whole[at:]))
	}
	for at := 0; at+packetSamples <= samples; at += packetSamples {
		if got := noiseLevel(sound[at:at+packetSamples], joined[at:]); got > worst+3 {
			t.Errorf("at sample %d the noise is %.1f dB, where one encoder's is never over %.1f", at, got, worst)
		}
	}
	if got, want := noiseLevel(sound, joined), noiseLevel(sound, whole); got > want+0.5 {
		t.Errorf("the noise is %.1f dB, where one encoder's is %.1f", got, want)
	}
}

func TestSilenceIsAACThatDecodesToNothing(t *testing.T) {
	const samples = 5*packetSamples + 160
	path := filepath.Join(t.TempDir(), "silence.mp4")
	encoding := Encoding{Options: ffmpeg.Options{"c:a": "aac"}, Muxer: "mp4", Samples: samples, Silent: true}
	if err := encoding.Encode(t.Context(), path, func(io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
	decoded, err := testmedia.FFmpeg("-xerror", "-i", path, "-f", "f32le", "-")
	// Some versions of ffmpeg play the last packet whole.
	if count := len(decoded) / frameBytes; err != nil || count < samples || count > 6*packetSamples {
		t.Fatalf("it has %d samples, and gave %v", count, err)
	}
	for sample := range slices.Chunk(decoded, 4) {
		if level := math.Float32frombits(binary.LittleEndian.Uint32(sample)); level != 0 {
			t.Fatalf("it has a sample of %v", level)
		}
	}
}
