// Package flowscene builds compositions for tests from an outline, with no project or tool. A line is a node, under the last line
// that is indented less:
//
//	container#card x=10 fill="rgb(0 0 0)" start=1     its kind, an id, and properties; root and camera change those two
//	  text text=Hi opacity@0=0 opacity@1=1            linear keys at seconds
//	  icon icon=zap +pop_in@1,0.5                     a preset at a time, for a duration
//	text text=Hi +letter:rise_in@0,0.5                a text animator; likewise stagger:, and a node's id to aim a pointer at
package flowscene

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/flow"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/fonts"
	"caskfilm/flow/model"
	"caskfilm/flow/property"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
)

// Fonts are shared by all scenes.
var Fonts = fonts.New(filepath.Join(os.TempDir(), "caskflow-test-fonts"))

// Sized returns a new composition of a size, at 30 frames a second.
func Sized(width, height int) model.Composition {
	composition := model.NewComposition()
	composition.Format.Width, composition.Format.Height = width, height
	return composition
}

// New returns the scene of an outline.
func New(t testing.TB, composition model.Composition, outline string, assets ...library.Asset) *evaluate.Scene {
	t.Helper()
	return evaluate.New(State(t, composition, outline, assets...), evaluate.Options{Fonts: Fonts})
}

var word = regexp.MustCompile(`(?:[^\s"]|"[^"]*")+`)

// State returns the state of an outline.
func State(t testing.TB, composition model.Composition, outline string, assets ...library.Asset) *flow.State {
	t.Helper()
	type level struct {
		indent int
		node   id.Node
	}
	return testkit.Must(flow.Assemble(composition, func(draft *flow.State) error {
		for _, asset := range assets {
			draft.Assets.Put(asset.ID, asset)
		}
		above := []level{{indent: -1, node: model.Root}}
		for number, line := range strings.Split(outline, "\n") {
			words := word.FindAllString(line, -1)
			if len(words) == 0 {
				continue
			}
			kind, name, named := strings.Cut(words[0], "#")
			if !named {
				name = fmt.Sprint("line_", number)
			}
			node, exists := draft.Nodes.Get(id.Node(kind))
			if !exists {
				node = model.Node{ID: id.Node(name), Kind: property.Kind(kind)}
			}
			for _, word := range words[1:] {
				apply(t, &node, word, composition.Theme)
			}
			if exists {
				draft.Nodes.Put(node.ID, node)
				continue
			}
			indent := strings.Index(line, words[0])
			above = slices.DeleteFunc(above, func(l level) bool { return l.indent >= indent })
			if err := draft.Insert(flow.Position{Parent: above[len(above)-1].node}, node); err != nil {
				return err
			}
			above = append(above, level{indent: indent, node: node.ID})
		}
		return nil
	}))(t)
}

func apply(t testing.TB, node *model.Node, word string, theme property.Theme) {
	seconds := func(text string) mediatime.Ticks { return testkit.Must(mediatime.ParseSeconds(text))(t) }
	name, text, _ := strings.Cut(word, "=")
	name, at, timed := strings.Cut(name, "@")
	switch {
	case name == "start":
		node.Start = seconds(text)
	case name == "end":
		node.End = seconds(text)
	case name[0] == '+':
		at, duration, _ := strings.Cut(at, ",")
		node.Operations = append(node.Operations, operation(node, name[1:], seconds(at), seconds(duration)))
	default:
		p := testkit.Must(node.Kind.Find(property.Name(name)))(t)
		text = strings.NewReplacer(`"`, "", "'", `"`, `\n`, "\n").Replace(text)
		value := testkit.Must(p.Parse(property.Text(text), theme))(t)
		if timed {
			key := model.Key{Timing: anim.Timing{Time: seconds(at), Easing: anim.Linear}, Value: value}
			node.Tracks = node.Tracks.With(p.Name, append(node.Tracks[p.Name], key))
		} else {
			node.Values = node.Values.With(property.Values{p.Name: value})
		}
	}
}

func operation(node *model.Node, name string, at, duration mediatime.Ticks) model.Operation {
	o := model.Operation{ID: id.Animation(fmt.Sprint("animation_", len(node.Operations)+1)), At: at, Duration: duration}
	qualifier, preset, qualified := strings.Cut(name, ":")
	o.Preset = preset
	switch {
	case !qualified:
		o.Kind, o.Preset = model.PresetOperation, name
	case qualifier == "stagger":
		o.Kind = model.StaggerOperation
		if preset == "" {
			o.Interval, o.Duration = &duration, 0
		}
	case node.Kind == property.TextKind || node.Kind == property.CodeKind:
		o.Kind, o.By, o.Caret = model.TextOperation, model.TextUnit(qualifier), preset == "type_on"
	case node.Kind == property.CameraKind:
		o.Kind, o.Target = model.CameraOperation, id.Node(qualifier)
	default:
		o.Kind, o.Target = model.PointerOperation, id.Node(qualifier)
	}
	return o
}
