package flow

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/engine/project"
	"caskfilm/engine/store"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

func TestTheCheckFindsEachBrokenInvariant(t *testing.T) {
	sound := testkit.Must(Assemble(model.NewComposition(), func(s *State) (err error) {
		for _, parent := range []id.Node{"", "node_1", ""} {
			_, err = s.Add(model.Node{Kind: property.ContainerKind, Parent: parent})
		}
		return err
	}))(t)
	alter := func(name id.Node, change func(*model.Node)) func(*State) {
		return func(s *State) {
			node := *s.Node(name)
			change(&node)
			s.Nodes.Put(name, node)
		}
	}
	for _, c := range []struct {
		says  string
		spoil func(*State)
	}{
		{"disagree", alter("node_2", func(n *model.Node) { n.Parent = "node_3" })},
		{"disagree", alter("node_1", func(n *model.Node) { n.Children = nil })},
		{"disagree", alter("node_3", func(n *model.Node) { n.Children = []id.Node{"node_2"} })},
		{"disagree", func(s *State) { s.Nodes.Delete("node_2") }},
		{"twice", alter("node_1", func(n *model.Node) { n.Children = []id.Node{"node_2", "node_2"} })},
		{"no property", alter("node_1", func(n *model.Node) { n.Values = property.Values{"zoom": property.Number(1)} })},
		{"cannot be animated", alter("node_1", func(n *model.Node) { n.Tracks = model.Tracks{"layout": {{}}} })},
		{"not after", alter("node_1", func(n *model.Node) { n.Tracks = model.Tracks{"x": {{}, {}}} })},
		{"lacks", func(s *State) { s.Nodes.Delete(model.Camera) }},
		{"too deep", func(s *State) {
			for parent, depth := id.Node("node_3"), 1; depth <= MaxDepth; depth++ {
				parent, _ = s.Add(model.Node{Kind: property.ContainerKind, Parent: parent})
			}
		}},
	} {
		draft := sound.Draft(sound.Base)
		c.spoil(draft)
		if err := draft.Check(); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("got %v, want %q", err, c.says)
		}
	}
}

var storeCurrent = flag.Bool("store-current", false, "add a project in the current format to testdata")

const second = mediatime.Second

// specimenEdits make every kind of entity.
var specimenEdits = []func(*State){
	func(s *State) {
		media := library.Media{Kind: library.Audio, Duration: 9 * second,
			Sound: &library.Sound{Codec: "mp3", SampleRate: 44100, Channels: 2}}
		s.Assets.Put("asset_1", library.Asset{ID: "asset_1", Name: "Café", Location: library.Location{Path: "/music/a.mp3"}, Media: media})
		s.Sounds.Put("sound_1", model.Sound{ID: "sound_1", Asset: "asset_1", Role: model.Music, At: second, Gain: -3})
		s.Takes.Put("take_1", model.Take{ID: "take_1", Asset: "asset_1", Model: "model", Prompt: "Calm"})
	},
	func(s *State) {
		s.Add(model.Node{Kind: property.ContainerKind, Name: "card", Start: second, Values: property.Values{"clip": property.Flag(true)}})
		s.Add(model.Node{
			Kind: property.TextKind, Parent: "node_1", End: 3 * second,
			Values: property.Values{"text": property.Text("12"), "font_size": property.Number(12), "fill": property.Text("accent/40")},
			Tracks: model.Tracks{"x": {{Timing: anim.Timing{Time: second, Easing: anim.EaseOut}, Value: property.Number(5)}}},
			Operations: []model.Operation{{ID: "animation_1", Kind: model.PresetOperation, Preset: "fade_in",
				At: second, Duration: second}},
		})
	},
	func(s *State) {
		c := s.Composition()
		c.Markers = []model.Marker{{Name: "reveal", Time: second}}
		c.Tempo = model.Tempo{BPM: 120, BeatsPerBar: 4}
		s.SetComposition(c)
	},
	func(s *State) { s.Remove([]id.Node{"node_1"}) },
}

// specimenComposition does not follow the defaults, which may change.
var specimenComposition = model.Composition{
	Format: mediatime.Format{Width: 1080, Height: 1920, Rate: mediatime.PerSecond(25)}, Duration: 5 * second, ShutterAngle: 180,
	Theme: property.Theme{Colours: map[string]string{"accent": "#ff0000"}, Fonts: map[string]property.Font{"heading": "Inter"}},
}

// makeSpecimen stores a project with a checkpoint, and something to undo and to redo.
func makeSpecimen(t *testing.T, dir string) {
	t.Setenv("CASKFILM_MACHINE", "specimen")
	testkit.Must(0, Create(dir, project.Info{Name: "Specimen"}, specimenComposition))(t)
	p := testkit.Must(Format.Open(dir))(t)
	defer p.Close()
	for i, edit := range specimenEdits {
		origin := project.Origin{Label: fmt.Sprint("Edit ", i+1), Tool: "tool", Who: "someone"}
		testkit.Must(p.Commit(t.Context(), origin, func(s *State) error { edit(s); return nil }))(t)
		if i == 1 {
			testkit.Must(p.AddCheckpoint(t.Context(), "A card", "someone"))(t)
		}
	}
	_, _, err := p.Step(t.Context(), store.UndoStack, 1, nil)
	testkit.Must(0, err)(t)
}

func describe(s *State) string {
	text, _ := json.Marshal([]any{
		s.Composition(), slices.Collect(s.Assets.Values()), slices.Collect(s.Nodes.Values()),
		slices.Collect(s.Sounds.Values()), slices.Collect(s.Takes.Values()),
	})
	return string(text)
}

func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	specimen := func(version int) string { return filepath.Join("testdata", fmt.Sprintf("v%d.caskflow", version)) }
	if *storeCurrent {
		makeSpecimen(t, specimen(Format.Version()))
	}
	for version := 1; version <= Format.Version(); version++ {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(specimen(version))); err != nil {
			t.Fatalf("%v; `go test ./flow -store-current` stores a project in a new format", err)
		}
		p := testkit.Must(Format.Open(dir))(t)
		defer p.Close()
		expect := func(edits int, err error) {
			t.Helper()
			want := testkit.Must(Assemble(specimenComposition, func(s *State) error {
				for _, edit := range specimenEdits[:edits] {
					edit(s)
				}
				return err
			}))(t)
			if got := describe(p.Snapshot()); got != describe(want) {
				t.Errorf("format %d after %d edits is\n%s\nand not\n%s", version, edits, got, describe(want))
			}
		}
		expect(3, nil)
		_, _, err := p.Step(t.Context(), store.RedoStack, 1, nil)
		expect(4, err)
		_, err = p.Restore(t.Context(), project.Origin{}, "checkpoint_1")
		expect(2, err)
		_, _, err = p.Step(t.Context(), store.UndoStack, 5, nil)
		expect(0, err)
	}
}
