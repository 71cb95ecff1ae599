package film

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

var storeCurrent = flag.Bool("store-current", false, "add a project in the current format to testdata")

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const second = mediatime.Second

var camera = library.Asset{
	ID:             "asset_1",
	Name:           "Café",
	Location:       library.Location{Path: "/films/a.mov", Relative: "../a.mov", Origin: "/card/a.mov"},
	Fingerprint:    library.Fingerprint{Size: 1, Sample: "ab", Modified: 2},
	Tags:           []string{"wide"},
	Note:           "good",
	Interpretation: library.Interpretation{Channel: new(1)},
	Media: library.Media{
		Kind: library.Video, Demuxer: "mov", Duration: 10 * second, Timecode: "01:00:00:00",
		Sound: &library.Sound{Stream: 1, Codec: "aac", SampleRate: 48000, Channels: 2, Channel: 1},
		Picture: &library.Picture{
			Codec: "h264", Width: 1920, Height: 1080, PixelFormat: "yuv420p", Colour: library.DeliveryColour,
			Orientation: library.Orientation{Transposed: true, FlipX: true}, Rate: mediatime.PerSecond(25), Frames: 250,
		},
	},
}

// makeSpecimen stores a project with every kind of entity, a checkpoint, and something to undo and to redo.
func makeSpecimen(t *testing.T, dir string) {
	t.Setenv("CASKFILM_MACHINE", "specimen")
	format := mediatime.Format{Width: 1080, Height: 1920, Rate: mediatime.PerSecond(25)}
	check(t, Create(dir, project.Info{Name: "Specimen", Brief: "Keep it short."}, timeline.Timeline{Name: "Main", Format: format}))
	p, err := Format.Open(dir)
	check(t, err)
	defer p.Close()
	clip := timeline.Clip{Track: "track_1", Asset: camera.ID, In: second, Length: 4 * second}
	for i, edit := range []func(*State){
		func(s *State) { s.Assets.Put(id.Next[id.Asset](s.IDs), camera) },
		func(s *State) { s.Timelines.Add(clip, second) },
		func(s *State) {
			s.Timelines.Change(s.Timelines.Insert(clip, 2*second), func(c *timeline.Clip) { c.Muted = true })
		},
		func(s *State) { s.Timelines.AddTrack("timeline_1", timeline.Music, "") },
		func(s *State) { s.Timelines.Extract(s.Timelines.SyncLocked("timeline_1"), mediatime.Span(0, 3*second)) },
	} {
		origin := project.Origin{Label: fmt.Sprint("Edit ", i+1), Tool: "tool", Who: "someone"}
		_, err := p.Commit(t.Context(), origin, func(s *State) error { edit(s); return nil })
		check(t, err)
		if i == 1 {
			_, err = p.AddCheckpoint(t.Context(), "One clip", "someone")
			check(t, err)
		}
	}
	_, _, err = p.Step(t.Context(), store.UndoStack, 1, nil)
	check(t, err)
}

func describe(s *State) string {
	text := s.Info().Name + ":"
	for _, track := range s.Timelines.TracksOf("timeline_1") {
		text += " " + track.Name
		for _, clip := range s.Timelines.ClipsIn(track.ID, timeline.Always) {
			text += strings.TrimSuffix(fmt.Sprintf(" %s@%s/%s/%v", clip.ID, clip.Start.Decimal(), clip.In.Decimal(), clip.Muted), "/false")
		}
	}
	return text
}

func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	specimen := func(version int) string { return filepath.Join("testdata", fmt.Sprintf("v%d.cask", version)) }
	if *storeCurrent {
		makeSpecimen(t, specimen(Format.Version()))
	}
	for version := 1; version <= Format.Version(); version++ {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(specimen(version))); err != nil {
			t.Fatalf("%v; `go test ./film -store-current` stores a project in a new format", err)
		}
		p, err := Format.Open(dir)
		check(t, err)
		defer p.Close()
		expect := func(what, want string, err error) {
			t.Helper()
			check(t, err)
			if describe(p.Snapshot()) != want {
				t.Errorf("format %d, %s: got %s", version, what, describe(p.Snapshot()))
			}
		}
		asset, _ := p.Snapshot().Assets.Get(camera.ID)
		got, _ := json.Marshal(asset)
		if want, _ := json.Marshal(camera); string(got) != string(want) || p.Snapshot().Info().Brief != "Keep it short." {
			t.Errorf("format %d: the asset is %s", version, got)
		}
		expect("as stored", "Specimen: V1 clip_1@1/1 clip_3@2/1/true clip_2@6/2 A1 M1", nil)
		_, _, err = p.Step(t.Context(), store.RedoStack, 1, nil)
		expect("redone", "Specimen: V1 clip_3@0/2/true clip_2@3/2 A1 M1", err)
		_, err = p.Restore(t.Context(), project.Origin{}, "checkpoint_1")
		expect("at the checkpoint", "Specimen: V1 clip_1@1/1 A1", err)
		_, _, err = p.Step(t.Context(), store.UndoStack, 6, nil)
		expect("all undone", "Specimen: V1 A1", err)
	}
}
