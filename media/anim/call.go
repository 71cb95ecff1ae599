package anim

import (
	"math"
	"strconv"
	"strings"
)

const (
	bezierCall = "cubic-bezier"
	springCall = "spring"
	stepsCall  = "steps"
)

// call is the parts of a canonical easing that has arguments.
type call struct {
	name    string
	numbers [4]float64
	count   int
	word    string
}

// call takes an easing apart. The name is empty if it has no arguments.
func (e Easing) call() (c call) {
	name, arguments, found := strings.Cut(strings.TrimSuffix(string(e), ")"), "(")
	if !found {
		return c
	}
	c.name = name
	for arguments != "" && c.count < len(c.numbers) {
		var argument string
		argument, arguments, _ = strings.Cut(arguments, ",")
		if name == stepsCall && c.count == 1 {
			c.word = argument
			break
		}
		c.numbers[c.count], _ = strconv.ParseFloat(argument[strings.IndexByte(argument, '=')+1:], 64)
		c.count++
	}
	return c
}

func format(name string, numbers ...float64) Easing {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = decimal(number)
	}
	return Easing(name + "(" + strings.Join(texts, ",") + ")")
}

// rounded keeps six decimals, and has no negative zero.
func rounded(number float64) float64 { return math.Round(number*1e6)/1e6 + 0 }

func decimal(number float64) string { return strconv.FormatFloat(rounded(number), 'f', -1, 64) }
