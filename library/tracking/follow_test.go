package tracking

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/internal/cache"
	"caskfilm/library"
	"caskfilm/library/analysis"
	"caskfilm/library/probe"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/vision"
)

var (
	stageSize = image.Pt(320, 180)
	rate      = mediatime.PerSecond(30)
)

func thingAt(x, y, side float64) testmedia.Thing {
	return testmedia.Thing{X: x - side/2, Y: y - side/2, Width: side, Height: side, Texture: 1}
}

func boxOf(thing testmedia.Thing) raster.Rect {
	size := raster.PointOf(stageSize)
	return raster.RectAt(raster.Point{X: thing.X, Y: thing.Y}.Div(size), raster.Point{X: thing.Width, Y: thing.Height}.Div(size))
}

func TestABoxStaysOnItsThing(t *testing.T) {
	const frames, from = 90, 12
	pillar := testmedia.Thing{X: 130, Width: 60, Height: 180, Texture: 2}
	for _, c := range []struct {
		name string
		// The first of the stage's things is followed.
		stage func(n float64) testmedia.Stage
		// unseen is the state that some frame must have.
		unseen State
	}{
		{"it grows, and passes behind a pillar", func(n float64) testmedia.Stage {
			return testmedia.Stage{Things: []testmedia.Thing{thingAt(30+2.8*n, 70+n/3, 26+n/3), pillar}}
		}, Lost},
		{"it shrinks and swerves as the camera pans", func(n float64) testmedia.Stage {
			return testmedia.Stage{X: 2 * n, Things: []testmedia.Thing{thingAt(160+90*math.Sin(n/9), 90+40*math.Cos(n/6), 70-n/2)}}
		}, Seen},
		{"something passes in front of it", func(n float64) testmedia.Stage {
			passer := testmedia.Thing{X: 4*n - 60, Width: 70, Height: 180, Texture: 2}
			return testmedia.Stage{Things: []testmedia.Thing{thingAt(170-n/4, 90, 40), passer}}
		}, Lost},
		{"it leaves and comes back", func(n float64) testmedia.Stage {
			return testmedia.Stage{Things: []testmedia.Thing{thingAt(200+330*math.Sin(n*math.Pi/90)*math.Sin(n*math.Pi/90), 90, 40)}}
		}, Outside},
		{"a plain one creeps behind a plain pillar", func(n float64) testmedia.Stage {
			thing, post := thingAt(110+1.1*n, 90, 32), testmedia.Thing{X: 145, Width: 36, Height: 180, Level: 60}
			thing.Level = 230
			return testmedia.Stage{Things: []testmedia.Thing{thing, post}}
		}, Lost},
		{"a card covers it for half a second", func(n float64) testmedia.Stage {
			stage := testmedia.Stage{Things: []testmedia.Thing{thingAt(60+2*n, 60+n/2, 30+n/3)}}
			if n >= 40 && n < 55 {
				stage.Things = append(stage.Things, testmedia.Thing{X: 100, Y: 30, Width: 110, Height: 110, Level: 90})
			}
			return stage
		}, Lost},
		{"there is a cut", func(n float64) testmedia.Stage {
			if n >= 50 {
				return testmedia.Stage{Wall: 3, Things: []testmedia.Thing{thingAt(-99, 0, 1)}}
			}
			return testmedia.Stage{Things: []testmedia.Thing{thingAt(100+n, 90, 40)}}
		}, OtherShot},
	} {
		t.Run(c.name, func(t *testing.T) {
			if testing.Short() && c.name != "it grows, and passes behind a pillar" {
				t.Skip("a long table")
			}
			truth := func(n int) raster.Rect { return boxOf(c.stage(float64(n)).Things[0]) }
			footage := testmedia.Staged{Size: stageSize, Frames: frames, At: func(n int) testmedia.Stage { return c.stage(float64(n)) }}
			track := followIn(t, footage, Target{Box: truth(from), At: rate.Time(from), Span: mediatime.Range{End: rate.Time(frames)}})
			if len(track) != frames {
				t.Fatalf("%d samples of %d frames", len(track), frames)
			}
			worst, states := 0.0, map[State]int{}
			for n, sample := range track {
				states[sample.State]++
				want, got := truth(n).Intersect(raster.Unit), sample.Box.Intersect(raster.Unit)
				if want.Empty() {
					if sample.State == Seen {
						t.Errorf("frame %d does not show it, and it was seen at %v", n, got)
					}
					continue
				}
				near, far := got.Min.Sub(want.Min), got.Max.Sub(want.Max)
				miss := max(near.MaxSide(), far.MaxSide(), -near.MinSide(), -far.MinSide())
				worst = max(worst, miss)
				if !t.Failed() && (!sample.HasBox() || miss > 0.02) {
					t.Errorf("frame %d: %+v misses by %.3f", n, sample, miss)
				}
			}
			t.Logf("the worst edge is out by %.2f%% of the frame; states %v", 100*worst, states)
			if states[c.unseen] == 0 || c.unseen == Seen && states[Seen] < frames {
				t.Errorf("the states are %v", states)
			}
		})
	}
}

func TestAWalkersLimbsStayHiddenAndAreListed(t *testing.T) {
	// The trunk's box stands, and then strides off looking less like itself.
	picture, frames := raster.Rect{Max: hd}, make([]observed, 90)
	for n := range frames {
		box := raster.RectAt(raster.Point{X: 300 + 20*float64(max(n-45, 0)), Y: 100}, raster.Point{X: 300, Y: 900})
		frames[n] = observed{Sighting: vision.Sighting{Box: box, Likeness: 0.9, Familiarity: 1}, time: rate.Time(int64(n))}
		if n > 50 && n%10 < 8 {
			frames[n].Familiarity = 0.55
		}
	}
	track := newTrack(frames, picture)
	if standing := track[20]; standing.State != Seen || standing.Doubt != 0 {
		t.Errorf("standing, it is %+v", standing)
	}
	for _, striding := range track[50:] {
		if striding.State != Lost || striding.Doubt*hd.Y < 250 {
			t.Fatalf("striding, it is %+v", striding)
		}
	}
}

func followIn(t *testing.T, footage testmedia.Staged, target Target) Track {
	file := filepath.Join(t.TempDir(), "staged.mp4")
	if err := footage.Write(file); err != nil {
		t.Fatal(err)
	}
	run := analysis.Run{Cache: cache.New(t.TempDir(), 1<<24), Progress: func(float64) {}}
	source := testkit.Must(probe.NewProber(run.Cache).Probe(t.Context(), file, library.Interpretation{}))(t)
	return testkit.Must(Follow(t.Context(), run, source, target))(t)
}
