package property

import (
	"caskfilm/flow/numbers"
	"caskfilm/internal/fault"
)

var numberFormatCodec = typed[numbers.Pattern]{
	of: TextType, read: readNumberFormat, write: func(pattern numbers.Pattern) Value { return Text(pattern.String()) },
}

func readNumberFormat(p *Property, given Value, theme Theme) (numbers.Pattern, error) {
	sample, err := readText(p, given, theme)
	if err != nil || sample == "" || sample == None {
		return numbers.Pattern{}, err
	}
	pattern, err := numbers.Parse(sample)
	if err != nil {
		return pattern, fault.Invalid("%s %v", p.Name, err)
	}
	return pattern, nil
}
