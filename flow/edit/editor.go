// Package edit is what all of Flow's features share: the call, a view of the project, a draft with its report, and the times,
// finders and shapes of answers that more than one of them uses. It knows nothing of MCP or the command line.
package edit

import (
	"caskfilm/engine/session"
	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/flow"
	"caskfilm/flow/compile"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/fonts"
	"caskfilm/media/typeset"
)

// Editor is a session of Flow.
type Editor struct {
	*session.Session[*flow.State]
	services
}

// services are what Flow adds to a session.
type services struct {
	Fonts    *typeset.Fonts
	Renderer *compile.Renderer
}

// NewEditor gives a session what it needs to measure and draw compositions.
func NewEditor(s *session.Session[*flow.State]) *Editor {
	s.Prober = s.Prober.WithLottie()
	typefaces := fonts.New(s.Home.Path("fonts"))
	exporter := &export.Exporter{Cache: s.Cache, Fonts: typefaces, Images: picture.NewImageCache()}
	return &Editor{Session: s, services: services{
		Fonts:    typefaces,
		Renderer: &compile.Renderer{Exporter: exporter, Prober: s.Prober, Scenes: &evaluate.Cache{}},
	}}
}

// Call is one request to the editor.
type Call struct {
	session.Call[*flow.State]
	services
}

// NewCall adds the editor's services to a call to its session.
func (e *Editor) NewCall(call session.Call[*flow.State]) Call {
	return Call{Call: call, services: e.services}
}

// DirectCall returns a call that comes from no client.
func (e *Editor) DirectCall() Call {
	return e.NewCall(session.Call[*flow.State]{Session: e.Session})
}
