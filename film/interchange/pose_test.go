package interchange_test

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/id"
	"caskfilm/media/raster"
	"caskfilm/timeline"
)

var frameSize = raster.Point{X: 320, Y: 180}

func (n xmlNode) attribute(name string) string {
	for _, attribute := range n.Attributes {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// all returns the elements of a name, however deep.
func (n xmlNode) all(name string) (found []xmlNode) {
	for _, child := range n.Children {
		if child.XMLName.Local == name {
			found = append(found, child)
		}
		found = append(found, child.all(name)...)
	}
	return found
}

func parsePoint(text string) (p raster.Point) {
	fmt.Sscan(text, &p.X, &p.Y)
	return p
}

func (n xmlNode) point() raster.Point {
	if len(n.Children) == 2 {
		return parsePoint(n.Children[0].Text + " " + n.Children[1].Text)
	}
	return parsePoint(cmp.Or(n.attribute("value"), n.Text))
}

// interpolate goes in straight lines from key to key, as both editors do.
func interpolate(keys []xmlNode, at float64, read func(xmlNode) (time float64, value raster.Point)) raster.Point {
	from, value := read(keys[0])
	for _, key := range keys[1:] {
		to, next := read(key)
		if at < to {
			return value.Add(next.Sub(value).Times(max(at-from, 0) / (to - from)))
		}
		from, value = to, next
	}
	return value
}

// placedBounds returns the bounds of a cropped picture that is scaled and turned clockwise about its middle, and moved from the frame's.
func placedBounds(size raster.Point, kept raster.Rect, scale raster.Point, degrees float64, shift raster.Point) raster.Rect {
	picture := raster.RectAt(size.Times(-0.5), size).SubRect(kept)
	return raster.ScaleRotate(raster.Point{}, scale, degrees).Then(raster.Translation(shift.Add(frameSize.Times(0.5)))).Bounds(picture)
}

// boundsInPremiere is where the first clip's stored picture lies at a frame of it, by that editor's rules.
func boundsInPremiere(root xmlNode, frame float64) raster.Rect {
	clip := root.find("clipitem")
	get := func(name string, usual float64) raster.Point {
		for _, parameter := range clip.all("parameter") {
			if keys := parameter.all("keyframe"); parameter.find("parameterid").Text == name && keys != nil {
				return interpolate(keys, clip.find("in").point().X+frame, func(key xmlNode) (float64, raster.Point) {
					return key.find("when").point().X, key.find("value").point()
				})
			} else if parameter.find("parameterid").Text == name {
				return parameter.find("value").point()
			}
		}
		return raster.Point{X: usual}
	}
	size := parsePoint(clip.find("width").Text + " " + clip.find("height").Text)
	scale := get("scale", 100).X / 100
	kept := raster.Rect{Min: raster.Point{X: get("left", 0).X / 100, Y: get("top", 0).X / 100}}
	kept.Max = raster.Point{X: 1 - get("right", 0).X/100, Y: 1 - get("bottom", 0).X/100}
	return placedBounds(size, kept, raster.Point{X: scale, Y: scale}, get("rotation", 0).X, get("center", 0).Mul(size))
}

// boundsInFinalCut is the same for its upright picture.
func boundsInFinalCut(root xmlNode, frame float64) (box raster.Rect) {
	clip := root.find("asset-clip")
	get := func(element, name, usual string) raster.Point {
		found := cmp.Or(clip.find(element), &xmlNode{})
		for _, param := range found.all("param") {
			if param.attribute("name") == name {
				return interpolate(param.all("keyframe"), clip.seconds("start")+frame/25, func(key xmlNode) (float64, raster.Point) {
					return key.seconds("time"), key.point()
				})
			}
		}
		return parsePoint(cmp.Or(found.attribute(name), usual))
	}
	var size raster.Point
	for _, format := range root.all("format") {
		if format.attribute("id") == clip.attribute("format") {
			size = parsePoint(format.attribute("width") + " " + format.attribute("height"))
		}
	}
	trim := func(edge string) float64 { return get("trim-rect", edge, "0").X / 100 * size.Y }
	kept := raster.Rect{Min: raster.Point{X: trim("left"), Y: trim("top")}.Div(size)}
	kept.Max = size.Sub(raster.Point{X: trim("right"), Y: trim("bottom")}).Div(size)
	shift := get("adjust-transform", "position", "0 0").Mul(raster.Point{X: 1, Y: -1}).Times(frameSize.Y / 100)
	scale := get("adjust-transform", "scale", "1 1").Times(frameSize.Div(size).MinSide())
	return placedBounds(size, kept, scale, -get("adjust-transform", "rotation", "0").X, shift)
}

func TestOtherEditorsWouldPutAPictureWhereItIsRendered(t *testing.T) {
	t.Parallel()
	large := testenv.Made(t, "large.mp4", "-f lavfi -i color=white:s=640x360:r=25:d=2,drawbox=w=200:h=100:c=red:t=fill -pix_fmt yuv420p")
	phone := withRotationFlag(t, large)
	modifier := func(kind string, params args) step { return step{"modifier_add", args{"kind": kind, "params": params}} }
	for name, c := range map[string]struct {
		file  string
		steps []step
		keys  []args
	}{
		"larger than the frame": {file: large},
		"from a phone":          {file: phone},
		"covering":              {file: phone, steps: []step{{"clip_set_fit", args{"fit": "cover", "focus_y": 0.2}}}},
		"pinned":                {file: large, steps: []step{{"clip_set_fit", args{"corner": "top_right", "size": 0.5}}}},
		"cropped and turned": {file: phone, steps: []step{
			modifier("crop", args{"left": 0.2, "bottom": 0.4}),
			modifier("transform", args{"x": 0.1, "y": 0.15, "scale": 0.7, "rotation": 20}),
			modifier("opacity", args{"opacity": 0.8}),
		}},
		"moving": {file: large, steps: []step{modifier("transform", args{"scale": 0.3})}, keys: []args{
			{"param": "x", "time": 0, "value": -0.3, "easing": "ease_in"}, {"param": "x", "time": 0.8, "value": 0.3},
			{"param": "rotation", "time": 0, "value": 0}, {"param": "rotation", "time": 0.8, "value": 360},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.Warm(t)
			r.Start(args{"width": 320, "height": 180, "fps": "25"}, c.file)
			r.Do("clip_add", args{"asset_id": "asset_1", "in": 1, "fit": "contain"})
			for _, step := range c.steps {
				step.args["clip_id"] = "clip_1"
				r.Do(step.tool, step.args)
			}
			if c.keys != nil {
				r.Do("keyframe_set", args{"modifier_id": "modifier_1", "keys": c.keys})
			}
			const frame = 11
			look := func(film string) image.Image {
				return r.Look("timeline_render_frame", args{"timeline_id": film, "at": frame / 25.0, "format": "png"})
			}
			rendered := look("timeline_1")
			want := raster.RectOf(testenv.Ink(rendered))
			for ending, read := range map[string]func(xmlNode, float64) raster.Rect{".xml": boundsInPremiere, ".fcpxml": boundsInFinalCut} {
				got := read(parseXML(t, []byte(exportedText(t, r, "cut"+ending))), frame).Intersect(raster.Rect{Max: frameSize})
				if got.Min.Sub(want.Min).Length()+got.Max.Sub(want.Max).Length() > 4 {
					t.Errorf("%s has it at %v, and the film at %v", ending, got, want)
				}
				taken := importTimeline(r, "cut"+ending)
				if c.keys != nil {
					r.Contains(omissionsText(taken.LeftOut), "effects")
				} else if off := difference(look(taken.ID), rendered); off > 0.02 || len(taken.LeftOut) > 0 {
					t.Errorf("through %s, %.0f%% of the frame changes, and it loses %v", ending, 100*off, taken.LeftOut)
				}
			}
			if c.file == phone { // Premiere gives the rotation back, without the attribute that explains it
				returned := strings.Replace(exportedText(t, r, "out.xml"), ` caskfilmRotation="90"`, "", 1)
				if off := difference(look(importTimeline(r, testkit.Write(t, r.Path("back.xml"), returned)).ID), rendered); off > 0.02 {
					t.Errorf("back from Premiere, %.0f%% of the frame changes", 100*off)
				}
				taken := importTimeline(r, testkit.Write(t, r.Path("away.xml"), strings.ReplaceAll(returned, "phone.mp4", "away.mp4")))
				r.Do("asset_relink", args{"asset_id": "asset_2", "path": phone})
				if off := difference(look(taken.ID), rendered); off > 0.02 {
					t.Errorf("relinked after its import, %.0f%% of the frame changes", 100*off)
				}
			}
		})
	}
}

func TestATurnThatWasAddedWhileAFileWasOfflineIsNotTakenForPremieres(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r, phone := filmtest.New(t), withRotationFlag(t, cameraFootage(t, 1, ntsc, ""))
	r.Start(nil, phone)
	r.Do("clip_add", args{"asset_id": "asset_1"})
	returned := strings.Replace(exportedText(t, r, "out.xml"), ` caskfilmRotation="90"`, "", 1)
	quarter := args{"rotation": 90}
	for name, c := range map[string]struct {
		stated   string
		replaces bool
		want     string
	}{
		"added to its turn":  {"90", false, "[90]"},
		"added to a tilt":    {"5", false, "[5 90]"},
		"in place of a tilt": {"5", true, "[90]"},
	} {
		list := strings.NewReplacer("phone.mp4", "away.mp4", "<value>90</value>", "<value>"+c.stated+"</value>").Replace(returned)
		r.Start(args{"name": name})
		importTimeline(r, testkit.Write(t, r.Path("away.xml"), list))
		if imported, _ := r.Editor.Current().Snapshot().Timelines.Clip("clip_1"); c.replaces {
			r.Do("modifier_set", args{"modifier_id": imported.Modifiers[0].ID, "params": quarter})
		} else {
			r.Do("modifier_add", args{"clip_id": imported.ID, "kind": "transform", "params": quarter})
		}
		r.Do("asset_relink", args{"asset_id": "asset_1", "path": phone})
		clip, _ := r.Editor.Current().Snapshot().Timelines.Clip("clip_1")
		var turns []float64
		for _, modifier := range clip.Modifiers {
			turns = append(turns, modifier.Params["rotation"].Number)
		}
		if got := fmt.Sprint(turns); got != c.want {
			t.Errorf("%s: the clip turns by %s, want %s", name, got, c.want)
		}
	}
}

type step struct {
	tool string
	args args
}

// withRotationFlag gives a copy of a video the flag of a phone that was held upright.
func withRotationFlag(t *testing.T, path string) string {
	const identity = "\x00\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00"
	const quarter = "\x00\x00\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00\xff\xff\x00\x00\x00\x00\x00\x00"
	before, track, _ := strings.Cut(string(testkit.Must(os.ReadFile(path))(t)), "tkhd")
	return testkit.Write(t, filepath.Join(t.TempDir(), "phone.mp4"), before+"tkhd"+strings.Replace(track, identity, quarter, 1))
}

// difference is the part of two pictures in which they plainly differ.
func difference(a, b image.Image) (part float64) {
	const steps = 100
	for i := range steps * steps {
		if x, y := float64(i%steps)/steps, float64(i/steps)/steps; testenv.At(a, x, y).From(testenv.At(b, x, y)) > 20 {
			part += 1.0 / steps / steps
		}
	}
	return part
}

func TestFadesCarryOverAndStayFadesWhereClipsTouch(t *testing.T) {
	t.Parallel()
	r := envWithShot(t)
	r.Do("library_import", args{"paths": []string{"shot.mp4"}})
	r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_1"}, "in": 1, "out": 3})
	r.Do("clip_set_fades", args{"clip_id": "clip_1", "fade_in": 0.2, "fade_out": 0.4})
	r.Do("clip_set_fades", args{"clip_id": "clip_2", "fade_in": 0.8, "only": "picture"})
	r.Do("clip_set_fades", args{"clip_id": "clip_2", "fade_out": 1, "only": "sound"})
	fades := func(film string) (all string) {
		cut := r.Editor.Current().Snapshot().Timelines
		for _, clip := range cut.ClipsIn(cut.TracksOf(id.Timeline(film))[0].ID, timeline.Always) {
			all += fmt.Sprintln(clip.Span(), clip.In, clip.Muted, clip.PictureFade, clip.SoundFade, clip.Transition)
		}
		return all
	}
	for ending, says := range map[string][]string{
		".xml":    {"start-black", "end-black", "KGAudioTransCrossFade0dB"},
		".fcpxml": {`<fadeIn type="linear" duration="4/5s">`, `<fadeOut type="linear" duration="1s">`},
	} {
		r.Contains(exportedText(t, r, "cut"+ending), says...)
		if taken := importTimeline(r, "cut"+ending); fades(taken.ID) != fades("timeline_1") || len(taken.LeftOut) > 0 {
			t.Errorf("through %s\n%sbecame\n%s%v", ending, fades("timeline_1"), fades(taken.ID), taken.LeftOut)
		}
	}
}
