package mediatime

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

func randomCurve(r *rand.Rand) (curve SpeedCurve) {
	at := Ticks(r.Int64N(int64(2*Second))) - Second
	for range 2 + r.IntN(4) {
		speed := []float64{0.1, 0.25, 1, 1, 1.7, 16}[r.IntN(6)]
		curve = append(curve, SpeedKey{Time: at, Speed: speed, Easing: SpeedEasings[r.IntN(len(SpeedEasings))]})
		at += 1 + Ticks(r.Int64N(int64(Second)))
	}
	return curve
}

func TestARampPassesItsIntegral(t *testing.T) {
	ramp := TimeMap{Curve: SpeedCurve{{Time: Second, Speed: 1}, {Time: 3 * Second, Speed: 3}}}
	for at, want := range map[Ticks]Ticks{-Second: -Second, Second: Second, 2 * Second: 5 * Second / 2, 4 * Second: 8 * Second} {
		if got := ramp.ToSource(at); got != want {
			t.Errorf("by %s it passes %s, want %s", at, got, want)
		}
	}
}

func TestACurveIsTheSameFromAnyStartAndInEitherDirection(t *testing.T) {
	r, frame := rand.New(rand.NewPCG(1, 1)), NewRate(30000, 1001).Frame()
	for range 2000 {
		whole := TimeMap{Curve: randomCurve(r)}
		cut, at := Ticks(r.IntN(150)-30)*frame, Ticks(r.IntN(150)-30)*frame
		want := whole.ToSource(at) - whole.ToSource(cut)
		if got := (TimeMap{Curve: whole.Curve.From(cut)}).ToSource(at - cut); got != want {
			t.Fatalf("%v from %s passes %d, want %d", whole, cut, got, want)
		}
		if got := (TimeMap{Curve: whole.Curve.BackFrom(at)}).ToSource(at - cut); (got - want).Abs() > 8 {
			t.Fatalf("%v back from %s passes %d, want %d", whole, at, got, want)
		}
		if back := whole.ToTimeline(whole.ToSource(at)); back != at {
			t.Fatalf("%v takes %d back to %d", whole, at, back)
		}
	}
}

func TestACurveThroughSourceTimesHasItsKeysOnThem(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		keys := randomCurve(r)
		through := TimeMap{Curve: CurveThrough(keys)}
		for i, key := range through.Curve {
			if got := through.ToSource(key.Time); (got - keys[i].Time).Abs() > 100 {
				t.Fatalf("key %d of %v is at source time %s", i, keys, got)
			}
		}
	}
}

func TestAWarpedClockGivesItsMapsTimes(t *testing.T) {
	r, frame := rand.New(rand.NewPCG(3, 3)), PerSecond(30).Frame()
	for i := range 500 {
		outer := TimeMap{Curve: randomCurve(r)}
		inner := []TimeMap{{}, {Speed: SpeedNear(0.7, frame)}, {Curve: randomCurve(r)}}[i%3]
		film := Clock{At: Ticks(r.IntN(60)) * frame, Step: frame * Ticks(1-2*r.IntN(2))}
		clock, n := film.Mapped(outer).Until(Second).Mapped(inner), 1+r.IntN(90)
		want := inner.ToSource(Second - outer.ToSource(film.Time(n)))
		if clock.Time(n) != want || !reflect.DeepEqual(clock.From(n), film.From(n).Mapped(outer).Until(Second).Mapped(inner)) {
			t.Fatalf("frame %d is at %s, want %s", n, clock.Time(n), want)
		}
		if got := clock.FramesUntil(want + max(-clock.direction(), 0)); got != n {
			t.Fatalf("%d frames come before frame %d", got, n)
		}
		if got := clock.FramesUntil(Forever * clock.direction()); got < math.MaxInt32 {
			t.Fatalf("it ends after %d frames", got)
		}
		straight, frames := clock.Straightened()
		if n = min(n, frames-1); (straight.Time(n) - clock.Time(n)).Abs() > 1 {
			t.Fatalf("straightened, frame %d is at %d, want %d", n, straight.Time(n), clock.Time(n))
		}
	}
}
