package film_test

import (
	"math"
	"path/filepath"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/assets"
)

func TestShotsListTheirFaces(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	video, still := filepath.Join(t.TempDir(), "talk.mp4"), filepath.Join(t.TempDir(), "portrait.jpg")
	speaker := func(frame int) []testmedia.Face {
		if frame >= 12 {
			return nil
		}
		return []testmedia.Face{{X: 0.3, Y: 0.4, Size: 0.4}}
	}
	testkit.Must(0, testmedia.FaceFootage{Frames: 21, Width: 128, Height: 72, Faces: speaker, Cuts: []int{12}}.Make(video))(t)
	testkit.Must(0, testmedia.FaceFootage{Frames: 1, Width: 128, Height: 72, Faces: speaker}.Make(still))(t)
	r.Start(nil, video, still)
	for _, asset := range []string{"asset_1", "asset_2"} {
		shot := testenv.Ask[assets.Shots](r.Client, "asset_find_shots", args{"asset_id": asset, "faces": true}).Shots[0]
		if len(shot.Faces) != 1 {
			t.Fatalf("%s starts with %+v", asset, shot)
		}
		face := shot.Faces[0]
		if face.Span != shot.Span || math.Abs(face.Box.X+face.Box.Width/2-0.3) > 0.02 || math.Abs(face.Box.Y-0.2) > 0.04 {
			t.Errorf("%s starts with %+v", asset, shot)
		}
	}
	r.Contains(r.JSON("asset_find_shots", args{"asset_id": "asset_1", "faces": true}), `{"in":0.4,"out":0.7,"faces":[]}`)
}
