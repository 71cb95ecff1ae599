package mediatime

import (
	"fmt"
	"regexp"
	"strconv"
)

// Timecode labels a frame as hours, minutes, seconds and frames.
type Timecode struct {
	Frame int64
	Rate  Rate
	// Drop skips labels, never frames, so that NTSC timecode keeps up with the clock.
	// It is a choice of its own: 29.97 footage comes both ways.
	Drop bool
}

// TimecodeRate returns the rate whose timecodes label the frames of footage at r.
// Final Cut Camera shoots a whole 30 or 60 a second, and yet numbers its frames in drop-frame.
func (r Rate) TimecodeRate(drop bool) Rate {
	if drop && r.Den == 1 && r.Num%30 == 0 {
		return NewRate(r.Num*1000, 1001)
	}
	return r
}

// droppedLabels returns how many labels are left out at the start of each minute but every tenth.
func (t Timecode) droppedLabels() int64 {
	if t.Drop && t.Rate.Den == 1001 && t.Rate.Nominal()%30 == 0 {
		return t.Rate.Nominal() / 15
	}
	return 0
}

// label returns the seconds and the frames that the timecode reads.
func (t Timecode) label() (seconds, frames int64) {
	count, perSecond := t.Frame, max(t.Rate.Nominal(), 1)
	if dropped := t.droppedLabels(); dropped > 0 {
		perMinute := 60*perSecond - dropped
		perTen := 10*perMinute + dropped
		count += dropped * (9*(t.Frame/perTen) + max(t.Frame%perTen-dropped, 0)/perMinute)
	}
	return count / perSecond, count % perSecond
}

// labelled is the inverse of label.
func (t Timecode) labelled(seconds, frames int64) Timecode {
	minutes := seconds / 60
	t.Frame = seconds*t.Rate.Nominal() + frames - t.droppedLabels()*(minutes-minutes/10)
	return t
}

func (t Timecode) String() string {
	seconds, frames := t.label()
	separator := ':'
	if t.droppedLabels() > 0 {
		separator = ';'
	}
	return fmt.Sprintf("%02d:%02d:%02d%c%02d", seconds/3600, seconds/60%60, seconds%60, separator, frames)
}

// Recount is a change in the rate at which timecodes are turned into times.
type Recount struct {
	From, To Rate
	Drop     bool
}

// Time returns the time that has the same timecode afterwards. A frame that the new rate does not have goes to the next second.
func (r Recount) Time(t Ticks) Ticks {
	nearest := r.From.Snap(t)
	seconds, frames := Timecode{Frame: r.From.Count(nearest), Rate: r.From, Drop: r.Drop}.label()
	code := Timecode{Rate: r.To, Drop: r.Drop}.labelled(seconds, min(frames, r.To.Nominal()))
	return r.To.Time(code.Frame) + t - nearest
}

// Length returns the length that has as many frames afterwards.
func (r Recount) Length(length Ticks) Ticks { return r.To.Time(r.From.Count(r.From.Snap(length))) }

var timecodeSyntax = regexp.MustCompile(`^(\d{1,3})[:;]([0-5]\d)[:;]([0-5]\d)([:;])(\d{2,3})$`)

// ParseTimecode reads "01:00:00:00", or "01:00:00;00" for drop-frame.
func ParseTimecode(text string, rate Rate) (Timecode, error) {
	parts := timecodeSyntax.FindStringSubmatch(text)
	if parts == nil {
		return Timecode{}, fmt.Errorf("%q is not a timecode; write HH:MM:SS:FF, or HH:MM:SS;FF for drop-frame", text)
	}
	field := func(i int) int64 {
		n, _ := strconv.ParseInt(parts[i], 10, 64) // the syntax admits only short runs of digits
		return n
	}
	code := Timecode{Rate: rate, Drop: parts[4] == ";"}
	minutes, seconds, frames := 60*field(1)+field(2), field(3), field(5)
	switch {
	case code.Drop && code.droppedLabels() == 0:
		return Timecode{}, fmt.Errorf("%q is drop-frame, which does not exist at %s fps", text, rate)
	case frames >= rate.Nominal():
		return Timecode{}, fmt.Errorf("%q counts past frame %d, the last of a second at %s fps", text, rate.Nominal()-1, rate)
	case seconds == 0 && minutes%10 != 0 && frames < code.droppedLabels():
		return Timecode{}, fmt.Errorf("%q is a label that drop-frame timecode skips", text)
	}
	return code.labelled(60*minutes+seconds, frames), nil
}
