package cli

import (
	"errors"

	urfave "github.com/urfave/cli/v2"

	"caskfilm/engine/session"
	"caskfilm/internal/home"
)

// Starter starts a session of an app in this process, and returns a call to it that comes from no client.
type Starter[Call Session] func(session.Options) (Call, error)

// Action makes the action of a command that needs no engine, since it changes no project that one could have open.
func (start Starter[Call]) Action(action func(*urfave.Context, Call) error) urfave.ActionFunc {
	return func(c *urfave.Context) error {
		user, err := home.Find()
		if err != nil {
			return err
		}
		call, err := start(OneOff(user))
		if err != nil {
			return err
		}
		err = action(c, call)
		return errors.Join(err, call.Close())
	}
}
