package property

import (
	"regexp"
	"strconv"
	"strings"

	"caskfilm/internal/fault"
)

// NumberFormat is how a counter shows its value. It is written as a sample: "$0,0.00" has a prefix, groups of thousands and two decimals.
// The zero value means that a text is no counter.
type NumberFormat struct {
	sample, prefix, suffix string
	// group and point are the marks between thousands and before the decimals.
	group, point     string
	digits, decimals int
}

// The number in a sample is its first run of 0s and #s, with the marks between them.
var numberSample = regexp.MustCompile(`(?s)^([^0#]*#??)([0#]*0|[0#]+(?:[,.' \x{a0}\x{202f}][0#]+){1,5})([^0#,.' \x{a0}\x{202f}].*|[,.' \x{a0}\x{202f}](?:[^0#].*)?|)$`)

var sampleMark = regexp.MustCompile(`[^0#]`)

func readNumberFormat(p *Property, given Value, theme Theme) (NumberFormat, error) {
	sample, err := readText(p, given, theme)
	if err != nil || sample == "" || sample == None {
		return NumberFormat{}, err
	}
	parts := numberSample.FindStringSubmatch(sample)
	if parts == nil {
		return NumberFormat{}, fault.Invalid(`%s cannot be %.80q; it is a sample in zeros, such as "0", "0.0%%", "$0,0.00" or "0,0+ users", `+
			"and the number itself goes in value", p.Name, sample)
	}
	format := NumberFormat{sample: sample, prefix: parts[1], suffix: parts[3]}
	marks, runs := sampleMark.FindAllString(parts[2], -1), sampleMark.Split(parts[2], -1)
	if last := len(marks) - 1; last >= 0 && (marks[last] != marks[0] || last == 0 && marks[0] == ".") {
		format.point = marks[last]
		format.decimals = len(runs[last+1])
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
func (f NumberFormat) IsZero() bool { return f.sample == "" }

// Format writes a value like the sample.
func (f NumberFormat) Format(value float64) string {
	digits, negative := strings.CutPrefix(strconv.FormatFloat(value, 'f', f.decimals, 64), "-")
	whole, decimals, _ := strings.Cut(digits, ".")
	whole = strings.Repeat("0", max(f.digits-len(whole), 0)) + whole
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + f.group + whole[i:]
	}
	prefix := f.prefix
	if negative && strings.Trim(digits, "0.") != "" {
		prefix = "−" + strings.TrimPrefix(prefix, "+")
	}
	return prefix + whole + f.point + decimals + f.suffix
}

var numberFormatCodec = typed[NumberFormat]{
	of: TextType, read: readNumberFormat, write: func(f NumberFormat) Value { return Text(f.sample) },
}
