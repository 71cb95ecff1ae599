package monitor

import (
	"encoding/json"

	"caskfilm/internal/fault"
	"caskfilm/internal/home"
)

// settings are the calls that need no engine, since every engine follows what they set.
var settings = map[string]func(own home.Own, arguments []byte) (any, error){
	"access_get":  func(own home.Own, _ []byte) (any, error) { return readAccess(own), nil },
	"access_set":  setAccess,
	"profile_get": func(own home.Own, _ []byte) (any, error) { return readProfile(own), nil },
	"sign_in":     signIn,
	"sign_out":    signOut,
}

// access says whether agents are let in.
type access struct {
	On *bool `json:"on"`
}

func readAccess(own home.Own) access {
	on, _ := own.AccessOn("")
	return access{On: &on}
}

func setAccess(own home.Own, arguments []byte) (any, error) {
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

func readProfile(own home.Own) profile {
	name, refusal := own.SignedIn()
	return profile{SignedIn: refusal == nil, Name: name}
}

func signIn(own home.Own, arguments []byte) (any, error) {
	var as profile
	if json.Unmarshal(arguments, &as) != nil {
		return nil, fault.Invalid("name must be text")
	}
	if _, err := own.SignIn(as.Name); err != nil {
		return nil, err
	}
	return readProfile(own), nil
}

func signOut(own home.Own, _ []byte) (any, error) {
	if err := own.SignOut(); err != nil {
		return nil, err
	}
	return readProfile(own), nil
}
