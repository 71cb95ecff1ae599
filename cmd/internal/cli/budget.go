package cli

import (
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/generation/ledger"
	"caskfilm/internal/home"
	"caskfilm/internal/money"
)

// Budget is the command that limits spending.
func (p *Program) Budget() *urfave.Command {
	return &urfave.Command{
		Name: "budget", Usage: "see or set what agents may spend on generating", ArgsUsage: "[set DOLLARS]",
		Before: Arguments(0, 2), Action: budget,
		Description: "The budget is the most that may be spent in all, counting what has been. It starts at 0, and acts at once on every engine.",
		Flags:       []urfave.Flag{JSONFlag},
	}
}

func budget(c *urfave.Context) error {
	user, err := home.Find()
	if err != nil {
		return err
	}
	userLedger := ledger.Of(user)
	if c.Args().Present() {
		if c.NArg() != 2 || c.Args().First() != "set" {
			return fmt.Errorf("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
		}
		dollars, err := money.Parse(c.Args().Get(1))
		if err != nil {
			return err
		}
		if err := userLedger.SetBudget(dollars); err != nil {
			return err
		}
	}
	accounts, err := userLedger.Read()
	if err != nil {
		return err
	}
	balance, charges := accounts.Balance(), accounts.Charges()
	return Show(c, struct {
		ledger.Balance
		Charges []ledger.Charge `json:"charges,omitempty"`
	}{balance, charges}, func() { printBudget(balance, charges) })
}

func printBudget(balance ledger.Balance, charges []ledger.Charge) {
	const recent = 10
	fmt.Printf("%s is available of a budget of %s: %s is spent, and %s is held for running jobs.\n", balance.Available, balance.Budget, balance.Spent, balance.Held)
	if balance.Unconfirmed > 0 {
		fmt.Printf("%s of what is spent is unconfirmed. Your providers' own bills say whether it was charged.\n", balance.Unconfirmed)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	for _, charge := range charges[:min(len(charges), recent)] {
		at := charge.At.Local().Format(time.DateTime)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", at, charge.Job, charge.Amount, charge.State, charge.Model, charge.For)
	}
}
