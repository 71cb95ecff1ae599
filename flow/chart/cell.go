package chart

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// DecimalMark is what stands before a number's decimals. The other mark then groups its thousands.
type DecimalMark string

const (
	Point DecimalMark = "."
	Comma DecimalMark = ","
)

func (m DecimalMark) other() DecimalMark {
	if m == Point {
		return Comma
	}
	return Point
}

// numeral is a number as a spreadsheet shows it, before it is known which mark is the decimal one.
type numeral struct {
	negative         bool
	digits, exponent string
	unit             Unit
}

const currency = `(?:[A-Z]{0,3}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|MXN|kr\.?|zł|Kč|Ft|Rs\.?|Rp|円|元)`

var (
	numeralPattern = regexp.MustCompile(`^([-+(]?) ?(` + currency + `|%)? ?([-+(]?)` + // a sign may be on either side of a currency
		`([\d.,](?:[\d.,' ]*[\d.])?)([eE][-+]?\d{1,3})?( ?(?:%|` + currency + `))?([-)]?)$`)
	lookalikes = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "’", "'")
	// wholePart has no groups, or groups of three, which in India follow groups of two.
	wholePart = regexp.MustCompile(`^(\d*|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d\d)+_\d{3})$`)
	blanks    = []string{"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none"}
)

func isBlank(cell string) bool {
	cell = strings.Trim(cell, "$€£ \u00a0") // as the accounting format pads its dash
	return slices.Contains(blanks, strings.ToLower(cell))
}

func readNumeral(cell string) (n numeral, ok bool) {
	// A quote before a cell, or a formula of one text, is how some programs keep a spreadsheet from changing it.
	cell = strings.Trim(lookalikes.Replace(width.Fold.String(cell)), `'=" `)
	parts := numeralPattern.FindStringSubmatch(cell)
	if parts == nil {
		return n, false
	}
	signs := parts[1] + parts[3] + parts[7]
	n = numeral{negative: signs != "" && signs != "+", digits: parts[4], exponent: parts[5], unit: Unit{Prefix: parts[2], Suffix: parts[6]}}
	return n, slices.Contains([]string{"", "+", "-", "()"}, signs) && len(n.marks()) > 0
}

// value is false if the number cannot have that decimal mark.
func (n numeral) value(mark DecimalMark) (Value, bool) {
	whole, decimals, _ := strings.Cut(n.digits, string(mark))
	whole = strings.NewReplacer(string(mark.other()), "_", " ", "_", "'", "_").Replace(whole)
	number, err := strconv.ParseFloat(strings.ReplaceAll(whole, "_", "")+"."+decimals+n.exponent, 64)
	if n.negative && number != 0 {
		number = -number
	}
	return Value(number), err == nil && wholePart.MatchString(whole)
}

// marks lists the decimal marks that it could have: both for 12 and for 1,234.
func (n numeral) marks() []DecimalMark {
	return slices.DeleteFunc([]DecimalMark{Point, Comma}, func(mark DecimalMark) bool {
		_, ok := n.value(mark)
		return !ok
	})
}

func (n numeral) isAmbiguous() bool {
	return strings.ContainsAny(n.digits, ".,") && len(n.marks()) == 2
}

func isNumeral(cell string) bool {
	_, ok := readNumeral(cell)
	return ok
}
