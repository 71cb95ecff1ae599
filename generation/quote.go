package generation

import (
	"crypto/rand"
	"fmt"
	"regexp"

	"caskfilm/internal/cache"
	"caskfilm/internal/fault"
	"caskfilm/internal/money"
)

// Quote is a random serial number and a seal over it, a request and a price. Giving one writes nothing, and it needs no expiry:
// it stops fitting when the request, its files or the price change. The ledger sees to it that it buys only once.
type Quote string

var quotePattern = regexp.MustCompile(`^quote_([0-9a-f]{12})[0-9a-f]{12}$`)

// Offer is a request and its price.
type Offer struct {
	// Request stands for all that is asked for, and for where the result goes.
	Request cache.Key    `json:"request"`
	Price   money.Amount `json:"price"`
}

// Quote returns a new quote for the offer.
func (o Offer) Quote() Quote {
	var serial [6]byte
	rand.Read(serial[:])
	return o.sealed(fmt.Sprintf("%x", serial))
}

func (o Offer) sealed(serial string) Quote {
	return Quote(fmt.Sprintf("quote_%s%.12s", serial, cache.KeyOf(serial, o)))
}

// Accept refuses unless the quote is for this offer. One that is free needs none.
func (o Offer) Accept(quote Quote) error {
	switch form := quotePattern.FindStringSubmatch(string(quote)); {
	case quote == "" && o.Price == 0:
		return nil
	case quote == "":
		return fault.New(fault.NeedsQuote, "this costs %s, so it needs a quote_id; call generation_estimate with its kind and the same arguments", o.Price)
	case form == nil || o.sealed(form[1]) != quote:
		return fault.New(fault.NeedsQuote, "%.40q is not a quote for this request, or its card, files or price have changed since; it now costs %s. "+
			"Call generation_estimate with its kind and exactly these arguments", quote, o.Price)
	}
	return nil
}
