package mediatime

import (
	"encoding/json"
	"math"
	"testing"
)

var ntsc = NewRate(30000, 1001)

func TestSecondsNameTheSameFrameWhenSentBack(t *testing.T) {
	for _, rate := range append(standardRates, NewRate(120000, 1001), PerSecond(240)) {
		if !rate.Exact() {
			t.Errorf("a frame at %s is not a whole number of ticks", rate)
		}
		for frame := int64(0); frame < 5_000_000; frame = frame*9/8 + 1 {
			text, _ := json.Marshal(Seconds(rate.Time(frame)))
			var back Seconds
			if err := json.Unmarshal(text, &back); err != nil || rate.Count(back.Ticks()) != frame {
				t.Fatalf("frame %d at %s went out as %s and came back as %d (%v)", frame, rate, text, rate.Count(back.Ticks()), err)
			}
		}
	}
}

func TestUnusableSecondsAreRefused(t *testing.T) {
	for _, text := range []string{"1e300", "NaN", "-Inf", "soon", ""} {
		if got, err := ParseSeconds(text); err == nil {
			t.Errorf("%q was read as %s", text, got)
		}
	}
}

func TestDecimal(t *testing.T) {
	for ticks, want := range map[Ticks]string{0: "0", 10 * Second: "10", -Second / 2: "-0.5", ntsc.Frame(): "0.033367"} {
		if got := ticks.Decimal(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRoundingIsTheSameOnBothSidesOfZero(t *testing.T) {
	for _, c := range []struct{ t, round, floor Ticks }{{14, 10, 10}, {15, 20, 10}, {-14, -10, -20}, {-16, -20, -20}, {-20, -20, -20}} {
		if c.t.Round(10) != c.round || c.t.Floor(10) != c.floor {
			t.Errorf("%d rounds to %d and floors to %d", c.t, c.t.Round(10), c.t.Floor(10))
		}
	}
}

func TestAbsurdTimestampsSaturate(t *testing.T) {
	if got := PerSecond(1).Time(math.MaxInt64); got != Forever {
		t.Errorf("got %d", got)
	}
	if got := PerSecond(1).Time(math.MinInt64); got != -Forever {
		t.Errorf("got %d", got)
	}
}

func TestParseRate(t *testing.T) {
	for text, want := range map[string]string{
		"30": "30", " 25.0 ": "25", "29.97": "30000/1001", "29.97002997": "30000/1001", "23.976": "24000/1001", "23.98": "24000/1001",
		"59.94": "60000/1001", "60000/2002": "30000/1001", "12.5": "25/2", "29.99": "2999/100", "2.0": "2",
	} {
		if got, err := ParseRate(text); err != nil || got.String() != want {
			t.Errorf("%q gave %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "0", "-30", "30/0", "0/0", "fast", "1e999999999"} {
		if got, err := ParseRate(text); err == nil {
			t.Errorf("%q was read as %s", text, got)
		}
	}
}

func TestStandardRate(t *testing.T) {
	for own, want := range map[string]string{
		"359/12": "30000/1001", "29.99": "30", "24000/1001": "24000/1001", "120": "60", "240": "60", "100": "50",
		"120000/1001": "60000/1001", "15": "30", "12": "24", "10": "30", "25/2": "25", "1": "30", "20": "60", "7": "30",
	} {
		rate, _ := ParseRate(own)
		if got := rate.Standard().String(); got != want {
			t.Errorf("%s gave %s, want %s", own, got, want)
		}
	}
}

func TestTimecode(t *testing.T) {
	for want, code := range map[string]Timecode{
		"01:00:02;05": {107_957, ntsc, true},
		"00:59:58:17": {107_957, ntsc, false},
		"00:00:59;29": {1799, ntsc, true},
		"00:01:00;02": {1800, ntsc, true},
		"00:10:00;00": {17_982, ntsc, true},
		"00:01:00;04": {3600, NewRate(60000, 1001), true},
		"00:00:01:04": {29, PerSecond(25), false},
	} {
		if got := code.String(); got != want {
			t.Errorf("frame %d is %s, want %s", code.Frame, got, want)
		}
	}
	for frame := range int64(40_000) {
		code := Timecode{frame, ntsc, true}
		if back, err := ParseTimecode(code.String(), ntsc); err != nil || back != code {
			t.Fatalf("%s came back as frame %d, want %d (%v)", code, back.Frame, frame, err)
		}
	}
	for text, rate := range map[string]Rate{"00:01:00;01": ntsc, "00:00:00:30": ntsc, "00:00:00;00": PerSecond(25), "1:2:3": ntsc} {
		if _, err := ParseTimecode(text, rate); err == nil {
			t.Errorf("%s at %s was accepted", text, rate)
		}
	}
}

func TestRangesAreHalfOpen(t *testing.T) {
	r := Span(10, 10)
	if !r.Contains(10) || r.Contains(20) || r.Overlaps(Range{20, 30}) || !r.Overlaps(Range{19, 30}) {
		t.Errorf("%v does not hold its start alone", r)
	}
}
