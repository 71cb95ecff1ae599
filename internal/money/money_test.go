package money_test

import (
	"encoding/json"
	"testing"

	"caskfilm/internal/money"
)

func TestDollarsAreExact(t *testing.T) {
	for _, c := range []struct{ typed, shown, sent string }{
		{"20", "$20.00", "20"}, {" $0.1 ", "$0.10", "0.1"}, {".07", "$0.07", "0.07"}, {"1.5e-5", "$0.000015", "0.000015"},
		{"0.0000001", "$0.000001", "0.000001"}, {"-2.5", "-$2.50", "-2.5"}, {"0", "$0.00", "0"},
	} {
		amount, err := money.Parse(c.typed)
		sent, _ := json.Marshal(amount)
		var back money.Amount
		json.Unmarshal(sent, &back)
		if err != nil || amount.String() != c.shown || string(sent) != c.sent || back != amount {
			t.Errorf("%q is %s, sent as %s and read back as %s (%v)", c.typed, amount, sent, back, err)
		}
	}
	for _, typed := range []string{"", "$", "1,50", "1/2", "NaN", "0x10", "1e99", "1000001"} {
		if amount, err := money.Parse(typed); err == nil {
			t.Errorf("%q was taken for %s", typed, amount)
		}
	}
}
