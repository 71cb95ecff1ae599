// Package editor starts a session of Flow, with the features that take its jobs' results.
package editor

import (
	"caskfilm/engine/session"
	"caskfilm/flow"
	"caskfilm/flow/edit"
)

// New returns an editor with no project open.
func New(options session.Options) (*edit.Editor, error) {
	s, err := session.New(flow.Format, options)
	if err != nil {
		return nil, err
	}
	e := edit.NewEditor(s)
	s.Receive(receiver{e})
	return e, nil
}
