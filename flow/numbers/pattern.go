// Package numbers writes the values of counters and charts like a sample, such as "$0,0.00".
package numbers

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
)

// Pattern is how a counter shows its value. It is written as a sample: "$0,0.00" has a prefix, groups of thousands and two decimals.
// The zero value means that a text is no counter.
type Pattern struct {
	sample, prefix, suffix string
	// group and point are the marks between thousands and before the decimals.
	group, point     string
	digits, decimals int
	// optional is how many of the last decimals are dropped if they are zeros.
	optional int
	// abbreviates writes 1200 as 1.2k, with gap before the letter.
	abbreviates bool
	gap         string
}

// The number in a sample is its first run of 0s and #s, with the marks between them.
var numberSample = regexp.MustCompile(`(?s)^([^0#]*#??)([0#]*0|[0#]+(?:[,.' \x{a0}\x{202f}][0#]+){1,5})([^0#,.' \x{a0}\x{202f}].*|[,.' \x{a0}\x{202f}](?:[^0#].*)?|)$`)

var sampleMark = regexp.MustCompile(`[^0#]`)

var (
	optionalZeros = regexp.MustCompile(`\[0+\]`)
	// abbreviation is an a that begins no word, or after a space, one that ends the sample: "0 a day" has none.
	abbreviation = regexp.MustCompile(`^(?:a(\PL.*|$)|( )a$)`)
	// otherNotation is that of printf and d3, such as %.0f and ,.0%, whose zero would be taken for the number.
	otherNotation = regexp.MustCompile(`(^|[%,$:{])\.0[f%s]|%0\d*d|\{0`)
)

// Parse reads a sample.
func Parse(sample string) (Pattern, error) {
	parts := numberSample.FindStringSubmatch(optionalZeros.ReplaceAllStringFunc(sample, func(zeros string) string {
		return strings.Repeat("#", len(zeros)-len("[]"))
	}))
	if parts == nil || otherNotation.MatchString(sample) {
		return Pattern{}, fault.Invalid(`cannot be %.80q; it is a sample in zeros, such as "0", "0.0%%", "$0,0.00" or "0.0a", `+
			"and the number itself goes in value", sample)
	}
	format := Pattern{sample: sample, prefix: parts[1], suffix: parts[3]}
	if found := abbreviation.FindStringSubmatch(format.suffix); found != nil {
		format.abbreviates, format.suffix, format.gap = true, found[1], found[2]
	}
	marks, runs := sampleMark.FindAllString(parts[2], -1), sampleMark.Split(parts[2], -1)
	if last := len(marks) - 1; last >= 0 && (marks[last] != marks[0] || last == 0 && marks[0] == ".") {
		format.point = marks[last]
		format.decimals = len(runs[last+1])
		format.optional = format.decimals - len(strings.TrimRight(runs[last+1], "#"))
		marks = marks[:last]
	}
	if len(marks) > 0 {
		format.group = marks[0]
	} else {
		format.digits = strings.Count(runs[0], "0")
	}
	return format, nil
}

// IsZero reports whether there is no format.
func (p Pattern) IsZero() bool { return p.sample == "" }

// Format writes a value like the sample. A percent sign is only a sign: it does not multiply.
func (p Pattern) Format(value float64) string {
	var letter string
	if p.abbreviates {
		if value, letter = p.abbreviate(value); letter != "" {
			letter = p.gap + letter
		} else if p.optional = p.decimals; math.Abs(value) >= 100 && p.decimals < maxTickDecimals {
			p.decimals, p.optional = 0, 0 // 950, and not 950.0
		}
	}
	digits, negative := strings.CutPrefix(strconv.FormatFloat(p.round(value), 'f', -1, 64), "-")
	whole, decimals, _ := strings.Cut(digits, ".")
	whole = strings.Repeat("0", max(p.digits-len(whole), 0)) + whole
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + p.group + whole[i:]
	}
	if decimals += strings.Repeat("0", max(p.decimals-p.optional-len(decimals), 0)); decimals != "" {
		decimals = p.pointOrDefault() + decimals
	}
	prefix := p.prefix
	if negative && digits != "0" {
		prefix = "−" + strings.TrimPrefix(prefix, "+")
	}
	return prefix + whole + decimals + letter + p.suffix
}

// round takes halves away from zero, as spreadsheets do, and goes by the number as it is written: 1.005 is nearer 1.01.
func (p Pattern) round(value float64) float64 {
	shift := func(number float64, places int) float64 {
		shifted, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'f', -1, 64)+"e"+strconv.Itoa(places), 64)
		return shifted
	}
	return shift(math.Round(shift(value, p.decimals)), -p.decimals)
}

// abbreviate goes by the rounded number, so that 999,990 is 1.0M and not 1000.0k.
func (p Pattern) abbreviate(value float64) (_ float64, letter string) {
	for _, next := range []string{"k", "M", "B", "T"} {
		if size := math.Abs(value); p.round(size) < 1000 && (letter != "" || size < 999.5) {
			break
		}
		value, letter = value/1000, next
	}
	return value, letter
}

// pointOrDefault is for the ticks of an axis, which may need decimals where the sample has none.
func (p Pattern) pointOrDefault() string {
	if p.point == "" && p.group == "." {
		return ","
	}
	return cmp.Or(p.point, ".")
}

// String returns the sample.
func (p Pattern) String() string { return p.sample }

// IsPercent reports whether it writes percentages.
func (p Pattern) IsPercent() bool { return strings.Contains(p.prefix+p.suffix, "%") }

// Plain returns a pattern with groups of thousands, between two words.
func Plain(prefix, suffix string, decimals int) Pattern {
	return Pattern{prefix: prefix, suffix: suffix, group: ",", point: ".", decimals: decimals}
}

// Abbreviated returns it writing 1200 as 1.2k, and 1000 as 1k.
func (p Pattern) Abbreviated() Pattern {
	p.abbreviates, p.decimals, p.optional = true, 1, 1
	return p
}

const maxTickDecimals = 10

// ForTicks returns it with as many decimals as each value needs.
func (p Pattern) ForTicks() Pattern {
	p.decimals, p.optional = maxTickDecimals, maxTickDecimals
	return p
}
