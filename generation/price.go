package generation

import (
	"fmt"
	"math/big"
	"slices"
	"unicode/utf8"

	"caskfilm/internal/money"
	"caskfilm/media/mediatime"
)

// Unit is what a price is for.
type Unit string

const (
	PerRequest Unit = "request"
	PerSecond  Unit = "second"
	// PerMinute counts a minute that is begun as a whole one.
	PerMinute             Unit = "minute"
	PerThousandCharacters Unit = "1000 characters"
)

var units = []Unit{PerRequest, PerSecond, PerMinute, PerThousandCharacters}

// Price is what a provider asks.
type Price struct {
	Dollars *money.Amount `json:"dollars"`
	Per     Unit          `json:"per,omitempty"`
	// When holds other rates. The first that matches counts.
	When []Rate `json:"when,omitempty"`
	// Read is the day on which the Source was read.
	Read   string `json:"read,omitempty"`
	Source string `json:"source,omitempty"`
	Note   string `json:"note,omitempty"`
}

// Rate is the price for certain settings.
type Rate struct {
	Params  Params        `json:"params,omitempty"`
	Aspect  Aspect        `json:"aspect,omitempty"`
	Dollars *money.Amount `json:"dollars"`
}

func (r Rate) applies(to Request) bool {
	for name, value := range r.Params {
		if to.Params[name] != value {
			return false
		}
	}
	return r.Aspect == "" || r.Aspect == to.Aspect
}

// Of returns what a request costs. No price is no cost.
func (p *Price) Of(r Request) money.Amount {
	if p == nil {
		return 0
	}
	rate := *p.Dollars
	if i := slices.IndexFunc(p.When, func(other Rate) bool { return other.applies(r) }); i >= 0 {
		rate = *p.When[i].Dollars
	}
	switch p.Per {
	case PerSecond:
		return Prorate(rate, int64(r.Length), int64(mediatime.Second))
	case PerMinute:
		return Prorate(rate, int64((r.Length.Ticks()+mediatime.Minute-1)/mediatime.Minute), 1)
	case PerThousandCharacters:
		return Prorate(rate, int64(utf8.RuneCountInString(r.Prompt)), 1000)
	}
	return rate
}

// Prorate returns the cost of a quantity, at a rate for each unit. It is rounded up, so that nothing becomes free.
func Prorate(rate money.Amount, quantity, unit int64) money.Amount {
	cost := new(big.Int).Mul(big.NewInt(int64(rate)), big.NewInt(quantity))
	cost.Add(cost, big.NewInt(unit-1))
	cost.Div(cost, big.NewInt(unit))
	if cost.Cmp(big.NewInt(int64(money.Max))) > 0 {
		return money.Max
	}
	return money.Amount(cost.Int64())
}

func (p *Price) String() string {
	if p == nil {
		return "free"
	}
	least, most := *p.Dollars, *p.Dollars
	for _, rate := range p.When {
		least, most = min(least, *rate.Dollars), max(most, *rate.Dollars)
	}
	switch {
	case most == 0:
		return "free"
	case least == most:
		return fmt.Sprintf("%s per %s", most, p.Per)
	}
	return fmt.Sprintf("%s to %s per %s", least, most, p.Per)
}
