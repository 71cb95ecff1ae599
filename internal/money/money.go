// Package money counts dollars exactly.
package money

import (
	"math/big"
	"regexp"
	"strings"

	"caskfilm/internal/fault"
)

// Amount is whole millionths of a dollar. In JSON it is dollars.
type Amount int64

const (
	Dollar Amount = 1_000_000
	Cent          = Dollar / 100
	// Max keeps any sum of amounts far from overflowing.
	Max = 1_000_000 * Dollar
)

var numeral = regexp.MustCompile(`^-?(\d{1,12}(\.\d{0,20})?|\.\d{1,20})([eE][-+]?\d{1,2})?$`)

// Parse reads dollars, with or without their sign. What is finer than an Amount is rounded up, so that no price becomes free.
func Parse(text string) (Amount, error) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "$")
	if !numeral.MatchString(digits) {
		return 0, fault.Invalid("%.40q is not an amount of dollars; write it like 20 or 0.05", text)
	}
	exact, _ := new(big.Rat).SetString(digits)
	exact.Mul(exact, big.NewRat(int64(Dollar), 1))
	if new(big.Rat).Abs(exact).Cmp(big.NewRat(int64(Max), 1)) > 0 {
		return 0, fault.New(fault.OutOfRange, "%.40q is over the limit of %s", text, Max)
	}
	below := new(big.Int).Div(new(big.Int).Neg(exact.Num()), exact.Denom())
	return Amount(-below.Int64()), nil
}

// decimal writes dollars with no more digits than they need, but at least so many.
func (a Amount) decimal(places int) string {
	whole, fraction, _ := strings.Cut(big.NewRat(int64(a), int64(Dollar)).FloatString(6), ".")
	return strings.TrimSuffix(whole+"."+fraction[:places]+strings.TrimRight(fraction[places:], "0"), ".")
}

func (a Amount) String() string {
	if a < 0 {
		return "-" + (-a).String()
	}
	return "$" + a.decimal(2)
}

func (a Amount) MarshalJSON() ([]byte, error) { return []byte(a.decimal(0)), nil }

func (a *Amount) UnmarshalJSON(text []byte) (err error) {
	*a, err = Parse(strings.Trim(string(text), `"`))
	return err
}
