package orders

import (
	"cmp"

	"caskfilm/engine/session"
	"caskfilm/generation/ledger"
	"caskfilm/internal/lists"
)

// Balance is the budget, and a page of what has been set against it, newest first.
type Balance struct {
	ledger.Balance
	Recent []ledger.Charge `json:"recent"`
	session.Paging
}

// ReadBalance reads the user's ledger.
func (s Service) ReadBalance(page session.Page) (balance Balance, err error) {
	const defaultLimit = 20
	accounts, err := s.Orders.Ledger.Read()
	if err != nil {
		return balance, err
	}
	page.Limit = cmp.Or(page.Limit, defaultLimit)
	balance.Balance = accounts.Balance()
	balance.Recent, balance.Paging = session.PageOf(accounts.Charges(), page, lists.Identity)
	return balance, nil
}
