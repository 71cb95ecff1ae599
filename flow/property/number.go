package property

import (
	"math"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
	"caskfilm/media/css"
	"caskfilm/media/mediatime"
)

// Weight is a font's, from 1 to 1000. It may be given by name.
type Weight float64

var weights = map[string]Weight{
	"thin": 100, "extralight": 200, "light": 300, "normal": 400, "regular": 400, "medium": 500,
	"semibold": 600, "bold": 700, "extrabold": 800, "black": 900, "heavy": 900,
}

// parseFloat reads a finite decimal number.
// suffixes are the units as CSS writes them.
var suffixes = map[string]string{"px": "px", "degrees": "deg", "s": "s", "factor": "x"}

// readNumber takes a number with its unit too, and a percentage for a fraction or a factor.
func readNumber(p *Property, given Value, _ Theme) (float64, error) {
	number, ok := given.number, given.IsNumber()
	if !ok {
		text := strings.TrimSpace(given.text)
		if digits, isPercent := strings.CutSuffix(text, "%"); isPercent && (p.Unit == "fraction" || p.Unit == "factor") {
			number, ok = css.ParseNumber(digits)
			number /= 100
		} else {
			number, ok = css.ParseNumber(strings.TrimSuffix(text, suffixes[p.Unit]))
		}
	}
	if !ok {
		return 0, fault.Invalid("%s must be a number, not %.80q", p.Name, given)
	}
	return number, p.Range.CheckNumber(string(p.Name), number)
}

var numberCodec = typed[float64]{
	of: NumberType, read: readNumber, write: Number,
	blend: func(p *Property, from, to float64) func(float64) float64 {
		if p.byRatio {
			return func(progress float64) float64 { return p.clamp(from * math.Pow(to/from, progress)) }
		}
		return func(progress float64) float64 { return p.clamp(lerp(from, to, progress)) }
	},
}

var integerCodec = typed[int]{
	of: IntegerType,
	read: func(p *Property, given Value, theme Theme) (int, error) {
		number, err := readNumber(p, given, theme)
		if err == nil && number != math.Trunc(number) {
			err = fault.Invalid("%s must be a whole number, not %v", p.Name, number)
		}
		return int(number), err
	},
	write: func(number int) Value { return Number(float64(number)) },
	blend: func(p *Property, from, to int) func(float64) int {
		return func(progress float64) int {
			return int(math.Round(p.clamp(lerp(float64(from), float64(to), progress))))
		}
	},
}

var weightCodec = typed[Weight]{
	of: NumberType,
	read: func(p *Property, given Value, theme Theme) (Weight, error) {
		if weight, isName := weights[strings.ReplaceAll(respell(given.text), "_", "")]; isName {
			return weight, nil
		}
		number, err := readNumber(p, given, theme)
		return Weight(number), err
	},
	write: func(weight Weight) Value { return Number(float64(weight)) },
	blend: func(p *Property, from, to Weight) func(float64) Weight {
		return func(progress float64) Weight { return Weight(p.clamp(lerp(float64(from), float64(to), progress))) }
	},
}

var secondsCodec = typed[mediatime.Ticks]{
	of: NumberType,
	read: func(p *Property, given Value, theme Theme) (mediatime.Ticks, error) {
		seconds, err := readNumber(p, given, theme)
		return mediatime.Ticks(math.Round(seconds * float64(mediatime.Second))), err
	},
	write: func(time mediatime.Ticks) Value { return Number(time.Over(mediatime.Second)) },
}

var flagCodec = typed[bool]{
	of: FlagType,
	read: func(p *Property, given Value, _ Theme) (bool, error) {
		on, err := strconv.ParseBool(strings.TrimSpace(given.String()))
		if err != nil {
			return false, fault.Invalid("%s must be true or false, not %.80q", p.Name, given)
		}
		return on, nil
	},
	write: Flag,
}
