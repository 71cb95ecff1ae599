package home

import (
	"cmp"
	"os/user"
	"strings"
	"unicode"
	"unicode/utf8"

	"caskfilm/internal/fault"
)

// profile is a person as an app knows them. It is local: there is no account server.
type profile struct {
	Name     string `json:"name"`
	SignedIn bool   `json:"signed_in"`
}

// maxName is as much of a name as the history keeps.
const maxName = 80

func (o Own) profile() Document[profile] { return Document[profile]{o.Path("profile.json")} }

// SignedIn returns the name of the person who is signed in, or the refusal that agents get while nobody is.
// An app that needs no signing in has neither.
func (o Own) SignedIn() (name string, err error) {
	if !o.app.NeedsSignIn {
		return "", nil
	}
	person, err := o.profile().Read()
	if err != nil {
		return "", fault.New(fault.NotSignedIn, "nobody is signed in to %s, since %s cannot be read; a person mends that by running `%s signin`",
			o.app.Title, o.profile().Path, o.app.Program)
	}
	if !person.SignedIn {
		return "", fault.New(fault.NotSignedIn, "nobody is signed in to %s; only a person can sign in, by running `%s signin`",
			o.app.Title, o.app.Program)
	}
	return person.Name, nil
}

// SignIn signs a person in, and returns their name. Without one, they are who they were before, or who the system says that they are.
func (o Own) SignIn(name string) (string, error) {
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || utf8.RuneCountInString(name) > maxName {
		return "", fault.Invalid("a name is one line of at most %d characters", maxName)
	}
	before, _ := o.profile().Read() // a damaged profile is replaced
	name = cmp.Or(strings.TrimSpace(name), before.Name, systemName())
	return name, o.profile().Write(profile{Name: name, SignedIn: true})
}

// SignOut shuts the gate, and keeps the name for next time.
func (o Own) SignOut() error {
	before, _ := o.profile().Read() // a damaged profile is replaced
	return o.profile().Write(profile{Name: before.Name})
}

func systemName() string {
	const unknown = "you"
	account, err := user.Current()
	if err != nil {
		return unknown
	}
	return cmp.Or(account.Name, account.Username, unknown)
}
