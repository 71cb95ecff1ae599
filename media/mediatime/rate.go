package mediatime

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Rate is a number of frames, samples or clock units a second, in lowest terms.
type Rate struct{ Num, Den int64 }

// NewRate returns num/den a second.
func NewRate(num, den int64) Rate {
	common := max(gcd(num, den), 1)
	return Rate{num / common, den / common}
}

// PerSecond returns a whole rate.
func PerSecond(n int64) Rate { return Rate{n, 1} }

var standardRates = []Rate{
	{24000, 1001}, {24, 1}, {25, 1}, {30000, 1001}, {30, 1}, {48, 1}, {50, 1}, {60000, 1001}, {60, 1},
}

var rateSyntax = regexp.MustCompile(`^\d{1,10}(\.\d{1,18}|/[1-9]\d{0,9})?$`)

// ParseRate reads "30", "30000/1001" or "29.97". The usual decimal names of NTSC rates give the exact fraction.
func ParseRate(text string) (Rate, error) {
	text = strings.TrimSpace(text)
	value := new(big.Rat)
	if rateSyntax.MatchString(text) {
		value.SetString(text)
	}
	if value.Sign() <= 0 || !value.Num().IsInt64() {
		return Rate{}, fmt.Errorf(`%.40q is not a frame rate; write it like "30", "29.97" or "30000/1001"`, text)
	}
	rate := NewRate(value.Num().Int64(), value.Denom().Int64())
	ntsc := NewRate(rate.Nominal()*1000, 1001)
	if strings.Contains(text, ".") && rate.Den != 1 && math.Abs(ntsc.float()-rate.float()) < 0.005 {
		return ntsc, nil
	}
	return rate, nil
}

// Time returns when unit n begins.
func (r Rate) Time(n int64) Ticks { return Ticks(mulDiv(n, int64(Second)*r.Den, r.Num)) }

// Count returns the number of the unit that begins nearest to t.
func (r Rate) Count(t Ticks) int64 { return mulDiv(int64(t), r.Num, int64(Second)*r.Den) }

// Frame returns the length of one unit.
func (r Rate) Frame() Ticks { return r.Time(1) }

// Snap moves t to the nearest start of a unit.
func (r Rate) Snap(t Ticks) Ticks { return r.Time(r.Count(t)) }

// Exact reports whether a unit is a whole number of ticks, as a timeline's frames must be.
func (r Rate) Exact() bool {
	return r.Num > 0 && r.Den > 0 && r.Den <= math.MaxInt32 && int64(Second)%r.Num == 0
}

// Nominal returns the whole rate that timecode counts in: 30 for 29.97.
func (r Rate) Nominal() int64 { return (r.Num + r.Den/2) / r.Den }

// Standard returns the delivery rate that suits footage shot at r. Slow and fast footage gets a
// rate that is a whole multiple or part of its own where there is one, so that motion stays even.
func (r Rate) Standard() Rate {
	own := r.float()
	for own > 66 {
		own /= 2
	}
	if own < 22 {
		for _, whole := range []int64{30, 25, 24, 60, 50} {
			if times := float64(whole) / own; math.Abs(times-math.Round(times)) < times/200 {
				return PerSecond(whole)
			}
		}
		return PerSecond(30)
	}
	return slices.MinFunc(standardRates, func(a, b Rate) int {
		return cmp.Compare(math.Abs(a.float()-own), math.Abs(b.float()-own))
	})
}

func (r Rate) float() float64 { return float64(r.Num) / float64(r.Den) }

func (r Rate) String() string {
	if r.Den == 1 {
		return strconv.FormatInt(r.Num, 10)
	}
	return fmt.Sprintf("%d/%d", r.Num, r.Den)
}

func (r Rate) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

func (r *Rate) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRate(string(text))
	return err
}
