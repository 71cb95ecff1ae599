package monitor

import (
	"encoding/json"
	"slices"

	"caskfilm/internal/fault"
	"caskfilm/internal/home"
	"caskfilm/mcp/handshake"
)

// machine is an app's settings, and the engines that follow them.
type machine struct {
	home.Own
	running func() []handshake.Entry
}

// settings are the calls that need no engine, since every engine follows what they set.
var settings = map[string]func(own machine, arguments []byte) (any, error){
	"access_get":  func(own machine, _ []byte) (any, error) { return readAccess(own), nil },
	"access_set":  setAccess,
	"profile_get": func(own machine, _ []byte) (any, error) { return readProfile(own), nil },
	"sign_in":     signIn,
	"sign_out":    signOut,
}

// access says whether agents are let in.
type access struct {
	On *bool `json:"on"`
}

// readAccess counts any engine that lets them in, since its config decides until a person has chosen.
func readAccess(own machine) access {
	letsIn := func(engine handshake.Entry) bool {
		on, _ := own.AccessOn(engine.Config) // unreadable settings count as off
		return on
	}
	on := letsIn(handshake.Entry{}) || slices.ContainsFunc(own.running(), letsIn)
	return access{On: &on}
}

func setAccess(own machine, arguments []byte) (any, error) {
	var to access
	if json.Unmarshal(arguments, &to) != nil || to.On == nil {
		return nil, fault.Invalid("on must be true or false")
	}
	if err := own.SetAccess(*to.On); err != nil {
		return nil, err
	}
	return readAccess(own), nil
}

// profile says who is signed in.
type profile struct {
	SignedIn bool   `json:"signed_in"`
	Name     string `json:"name,omitempty"`
}

func readProfile(own machine) profile {
	name, refusal := own.SignedIn()
	return profile{SignedIn: refusal == nil, Name: name}
}

func signIn(own machine, arguments []byte) (any, error) {
	var as profile
	if json.Unmarshal(arguments, &as) != nil {
		return nil, fault.Invalid("name must be text")
	}
	if _, err := own.SignIn(as.Name); err != nil {
		return nil, err
	}
	return readProfile(own), nil
}

func signOut(own machine, _ []byte) (any, error) {
	if err := own.SignOut(); err != nil {
		return nil, err
	}
	return readProfile(own), nil
}
