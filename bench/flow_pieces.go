package main

import (
	"fmt"
	"maps"
	"math/rand/v2"

	"caskfilm/mcp/client"
)

// piece is a film at 1080p and 30 fps, described so that Flow and Remotion can both draw it.
type piece struct {
	Seconds    float64   `json:"seconds"`
	Background string    `json:"background"`
	Elements   []element `json:"elements"`
}

// element is a node, with its properties by Flow's names.
type element struct {
	Kind       string      `json:"kind"`
	Properties client.Args `json:"properties"`
	Tweens     []tween     `json:"tweens,omitempty"`
	// LettersAt is when a text's letters begin to spring up, one after another.
	LettersAt *float64  `json:"letters_at,omitempty"`
	Children  []element `json:"children,omitempty"`
}

// tween is two keyframes of a number.
type tween struct {
	Property string  `json:"property"`
	At       float64 `json:"at"`
	Seconds  float64 `json:"seconds"`
	From     float64 `json:"from"`
	To       float64 `json:"to"`
	Easing   string  `json:"easing"`
}

const (
	spring = "spring(0.3)"
	cubic  = "ease_in_out_cubic"
	sine   = "ease_in_out_sine"
)

func label(text string, x, y, size, weight float64, fill string) element {
	return element{Kind: "text", Properties: client.Args{
		"text": text, "x": x, "y": y, "font": "Inter", "font_size": size, "font_weight": weight, "fill": fill,
	}}
}

func box(x, y, width, height float64, more client.Args, children ...element) element {
	more["x"], more["y"], more["width"], more["height"] = x, y, width, height
	return element{Kind: "container", Properties: more, Children: children}
}

func (e element) with(tweens ...tween) element {
	e.Tweens = append(e.Tweens, tweens...)
	return e
}

func (e element) rising(at, y, by float64) element {
	return e.with(
		tween{Property: "y", At: at, Seconds: 0.9, From: y + by, To: y, Easing: spring},
		tween{Property: "opacity", At: at, Seconds: 0.4, From: 0, To: 1, Easing: sine},
	)
}

// launch has a scene of five seconds for each headline: that springs up by letters, three cards follow, and a pointer clicks one.
// The whole scene zooms slowly, so most of each frame changes.
func launch(headlines ...string) piece {
	const sceneLength = 5.0
	film := piece{Seconds: sceneLength * float64(len(headlines)), Background: "linear-gradient(135deg, #1e1b4b, #7c3aed)"}
	for i, headline := range headlines {
		at := sceneLength * float64(i)
		title := label(headline, 0, 200, 110, 700, "#ffffff")
		maps.Copy(title.Properties, client.Args{"name": headline, "width": 1920, "text_align": "centre"})
		title.LettersAt = &at
		scene := box(0, 0, 1920, 1080, client.Args{"start": at, "end": at + sceneLength}, title)
		for n := range 3 {
			scene.Children = append(scene.Children, launchCard(n).rising(at+1+0.2*float64(n), 480, 120))
		}
		scene.Children = append(scene.Children, launchPointer(at+2.33))
		zoom := tween{Property: "scale", At: at, Seconds: sceneLength, From: 1, To: 1.15, Easing: sine}
		film.Elements = append(film.Elements, scene.with(zoom))
	}
	return film
}

func glyph(d string, size float64, more client.Args) element {
	more["d"], more["view_box"], more["width"], more["height"] = d, "0 0 24 24", size, size
	return element{Kind: "path", Properties: more}
}

func launchCard(n int) element {
	card := [][3]string{
		{"Fast", "Renders in seconds", "M14 2 4 13h7l-1 9 10-12h-7z"},
		{"Safe", "Every change undoes", "M12 2 4 5v7c0 5 4 8 8 10 4-2 8-5 8-10V5zM8 12l3 3 5-5"},
		{"Clear", "See what you ship", "M3 3v18h18M8 17v-4M13 17V6M18 17v-8"},
	}[n]
	icon := glyph(card[2], 84, client.Args{
		"x": 40, "y": 40, "fill": "none", "stroke": "#7c3aed", "stroke_width": 7, "stroke_cap": "round", "stroke_join": "round",
	})
	style := client.Args{"fill": "#ffffff", "corner_radius": 28, "shadow_y": 24, "shadow_blur": 60, "shadow_colour": "#00000059"}
	heading, detail := label(card[0], 40, 156, 52, 700, "#111111"), label(card[1], 40, 226, 30, 400, "#555555")
	return box(270+480*float64(n), 480, 420, 320, style, icon, heading, detail)
}

func launchPointer(at float64) element {
	return glyph("M4 2v18l5-5 3 7 3-1-3-7h7z", 56, client.Args{"fill": "#000000", "stroke": "#ffffff", "stroke_width": 3}).with(
		tween{Property: "x", At: at, Seconds: 1.5, From: 1650, To: 980, Easing: cubic},
		tween{Property: "y", At: at, Seconds: 1.5, From: 950, To: 660, Easing: cubic},
		tween{Property: "scale", At: at + 1.6, Seconds: 0.3, From: 0.8, To: 1, Easing: cubic},
	)
}

// scatter is a seeded piece that nothing is tuned to: shapes and words that drift and turn, under frosted glass if asked.
func scatter(count int, glass bool) piece {
	random := rand.New(rand.NewPCG(*seed, uint64(count)))
	between := func(low, high float64) float64 { return low + random.Float64()*(high-low) }
	colour := func() string { return fmt.Sprintf("#%06x", random.IntN(1<<24)|0x404040) }
	film := piece{Seconds: 5, Background: "radial-gradient(circle at 50% 30%, #1a1a2e, #0b0b14)"}
	for i := range count {
		x, y, size := between(0, 1800), between(0, 980), between(40, 200)
		shape := box(x, y, size*between(1, 2), size, client.Args{"fill": colour(), "corner_radius": between(0, size/2)})
		switch i % 4 {
		case 0:
			shape = label(fmt.Sprint("Item ", i), x, y, size/2, 700, colour())
		case 1:
			shape.Properties["fill"] = fmt.Sprintf("linear-gradient(%ddeg, %s, %s)", random.IntN(360), colour(), colour())
		case 2:
			shape.Properties["shadow_y"], shape.Properties["shadow_blur"], shape.Properties["shadow_colour"] = 12, 32, "#00000080"
		}
		film.Elements = append(film.Elements, shape.rising(between(0, 2), y, 80).with(
			tween{Property: "x", Seconds: film.Seconds, From: x, To: x + between(-200, 200), Easing: sine},
			tween{Property: "rotation", At: between(0, 2), Seconds: 3, To: between(-45, 45), Easing: cubic},
		))
	}
	if glass {
		style := client.Args{"fill": "#ffffff26", "corner_radius": 40, "background_blur": 24}
		film.Elements = append(film.Elements, box(460, 340, 1000, 400, style, label("Frosted glass", 80, 130, 120, 700, "#ffffff")))
	}
	return film
}

// build makes the piece a new project, and returns its folder.
func (p piece) build(a agent) string {
	created := must(client.Ask[struct{ Path string }](ctx, a.call, "project_create", client.Args{
		"name": "Piece", "width": 1920, "height": 1080, "fps": fps, "duration": p.Seconds,
	}))
	a.do("composition_set_background", client.Args{"fill": p.Background})
	for _, e := range p.Elements {
		e.add(a, "root")
	}
	return created.Path
}

func (e element) add(a agent, parent string) {
	args := client.Args{"parent_id": parent}
	maps.Copy(args, e.Properties)
	node := must(client.Ask[struct{ ID string }](ctx, a.call, "node_add_"+e.Kind, args)).ID
	for _, t := range e.Tweens {
		a.do("keyframe_set", client.Args{"node_id": node, "keys": []client.Args{
			{"property": t.Property, "time": t.At, "value": t.From, "easing": t.Easing},
			{"property": t.Property, "time": t.At + t.Seconds, "value": t.To},
		}})
	}
	if e.LettersAt != nil {
		a.do("animation_apply_to_text", client.Args{
			"node_id": node, "by": "letter", "at": *e.LettersAt, "interval": 0.05, "duration": 0.9,
			"from": client.Args{"y": 60, "opacity": 0}, "easing": spring,
		})
	}
	for _, child := range e.Children {
		child.add(a, node)
	}
}
