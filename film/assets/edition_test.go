package assets_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"caskfilm/common/projects"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/export/destination"
	"caskfilm/film/assets"
	"caskfilm/film/exports"
	made "caskfilm/media/still/stilltest"
)

// asFirstImported opens a film of one file, with its top left quarter redacted. Its picture lacks a field, as in the first release.
func asFirstImported(t *testing.T, path, field string) *filmtest.Env {
	r := filmtest.New(t)
	r.Start(format, path)
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": args{"x": 0, "y": 0, "width": 0.5, "height": 0.5}})
	dump(t, r)
	var document map[string]any
	if err := json.Unmarshal(contentsOf(t, r.Path("film.json")), &document); err != nil {
		t.Fatal(err)
	}
	media := document["assets"].([]any)[0].(map[string]any)["media"].(map[string]any)
	delete(media, "edition")
	delete(media["picture"].(map[string]any), field)
	testkit.Write(t, r.Path("film.json"), string(testkit.Must(json.Marshal(document))(t)))
	build(t, r, "Old.cask")
	return r
}

func dump(t *testing.T, r *filmtest.Env) {
	dir := testenv.Ask[projects.Summary](r.Client, "project_get", nil).Path
	os.Remove(r.Path("film.json"))
	if err := exports.DumpTo(r.Editor.DirectCall(), dir, destination.Destination{Path: r.Path("film.json")}); err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, r *filmtest.Env, name string) {
	call := r.Editor.DirectCall()
	r.Do("project_open", args{"path": testkit.Must(exports.CreateFrom(t.Context(), call, r.Path("film.json"), r.Path(name)))(t)})
}

// shows holds the quarters of an export to some colours, and returns its warnings.
func shows(t *testing.T, r *filmtest.Env, want ...testenv.RGB) string {
	t.Helper()
	film := r.Export("film.mp4", args{"end": 0.1})
	frame := testenv.Frame(t, film.Path, 0, frameSize)
	for i, colour := range want {
		if got := testenv.At(frame, 0.3+0.4*float64(i%2), 0.3+0.4*float64(i/2)); got.From(colour) > 12 {
			t.Errorf("quarter %d is %v, want %v", i+1, got, colour)
		}
	}
	return strings.Join(film.Warnings, " ")
}

func TestAnOldRedactionStaysOnAStillWhoseOrientationWasMissed(t *testing.T) {
	t.Parallel()
	upsideDown := made.InPNG(contentsOf(t, quarters(t, bars...)), made.Chunk("eXIf", made.EXIF(3)))
	r := asFirstImported(t, saved(t, "scan.png", upsideDown), "orientation")
	dump(t, r)
	build(t, r, "Copy.cask")
	r.Contains(shows(t, r, black, bars[1], bars[2], bars[3]), "missed its orientation")
	r.Do("asset_interpret", args{"asset_id": "asset_1", "reset": true})
	if warnings := shows(t, r, bars[3], bars[2], bars[1], black); strings.Contains(warnings, "missed") {
		t.Errorf("it still says %s", warnings)
	}
}

func TestAnOldRedactionKeepsAVideoFromBeingCroppedAnew(t *testing.T) {
	testkit.Case(t)
	r := asFirstImported(t, withAperture(t, framed(t, "a.mov", "-c:v libx264 -qp 10")), "crop")
	reset := func() string {
		r.Do("asset_interpret", args{"asset_id": "asset_1", "reset": true})
		return r.JSON("asset_get", args{"asset_id": "asset_1"})
	}
	r.Contains(reset(), `"width":240,`)
	r.Contains(shows(t, r, black, bars[1], bars[2], bars[3]), "missed its crop")
	box := testenv.Ask[assets.Detail](r.Client, "asset_get", args{"asset_id": "asset_1"}).Modifiers[0].ID
	r.Do("modifier_set", args{"modifier_id": box, "enabled": false})
	r.Contains(reset(), `"width":192,`)
}

func TestARedactionStaysWhereADocumentWithoutMediaPutIt(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	r.Start(format, saved(t, "scan.png", made.InPNG(contentsOf(t, quarters(t, bars...)), made.Chunk("eXIf", made.EXIF(3)))))
	r.Do("clip_add", args{"asset_id": "asset_1"})
	r.Do("modifier_add", args{"asset_id": "asset_1", "kind": "redact", "params": args{"x": 0, "y": 0, "width": 0.5, "height": 0.5}})
	dump(t, r)
	build(t, r, "Now.cask")
	shows(t, r, black, bars[2], bars[1], bars[0])

	var document map[string]any
	if err := json.Unmarshal(contentsOf(t, r.Path("film.json")), &document); err != nil {
		t.Fatal(err)
	}
	asset := document["assets"].([]any)[0].(map[string]any)
	delete(asset, "media")
	delete(asset, "fingerprint")
	testkit.Write(t, r.Path("film.json"), string(testkit.Must(json.Marshal(document))(t)))
	build(t, r, "Old.cask")
	r.Contains(shows(t, r, black, bars[1], bars[2], bars[3]), "missed its orientation")
}
