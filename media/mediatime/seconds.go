package mediatime

import (
	"fmt"
	"math"
	"strconv"
)

// Seconds is a time as it travels to and from clients: ticks inside, a JSON number of seconds outside.
type Seconds Ticks

// maxSeconds keeps sums of times far from overflow.
const maxSeconds = 1e8

// ParseSeconds reads a decimal number of seconds.
func ParseSeconds(text string) (Ticks, error) {
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(seconds) <= maxSeconds) {
		return 0, fmt.Errorf("%.40s is not a usable number of seconds", text)
	}
	return Ticks(math.Round(seconds * float64(Second))), nil
}

// Ticks returns the time itself.
func (s Seconds) Ticks() Ticks { return Ticks(s) }

// Or returns an optional time, or fallback where it was left out.
func (s *Seconds) Or(fallback Ticks) Ticks {
	if s == nil {
		return fallback
	}
	return Ticks(*s)
}

func (s Seconds) MarshalJSON() ([]byte, error) { return []byte(Ticks(s).Decimal()), nil }

func (s *Seconds) UnmarshalJSON(text []byte) error {
	ticks, err := ParseSeconds(string(text))
	*s = Seconds(ticks)
	return err
}
