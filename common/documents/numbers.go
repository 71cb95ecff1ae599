package documents

import (
	"math/big"
	"strconv"
	"strings"

	"caskfilm/media/mediatime"
)

// forever stands for the open end of a range.
const forever = "forever"

// formatDecimal writes n/over in the fewest digits that are read back as n. Nine tell any two ticks apart.
func formatDecimal(n, over mediatime.Ticks) string {
	exact := big.NewRat(int64(n), int64(over))
	for digits := 0; ; digits++ {
		if text := exact.FloatString(digits); scaleDecimal(text, over) == n {
			return text
		}
	}
}

// scaleDecimal returns the whole number nearest to a multiple of a decimal one, which must be of a modest size.
func scaleDecimal(number string, by mediatime.Ticks) mediatime.Ticks {
	if strings.ContainsAny(number, "eE") { // an exponent could ask for a number of any length
		rounded, _ := strconv.ParseFloat(number, 64)
		number = strconv.FormatFloat(rounded, 'f', 12, 64)
	}
	value, _ := new(big.Rat).SetString(number)
	product, _ := strconv.ParseInt(value.Mul(value, big.NewRat(int64(by), 1)).FloatString(0), 10, 64)
	return mediatime.Ticks(product)
}

// speedScale is finer than the ticks in any frame, so a speed that is written at it comes back exact.
const speedScale = 1e9
