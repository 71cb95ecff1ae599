// Package edit is what all of Film's features share: the call, a view of the project, a draft with its report, and the arguments,
// finders and shapes of answers that more than one of them uses. It knows nothing of MCP or the command line.
//
// The edits themselves, such as a trim or a change of speed, are in the feature packages (film/clips) and in package timeline.
package edit

import (
	"caskfilm/engine/session"
	"caskfilm/export"
	"caskfilm/export/picture"
	"caskfilm/film"
	"caskfilm/film/compile"
	"caskfilm/film/flowlink"
	flowcompile "caskfilm/flow/compile"
	flowfonts "caskfilm/flow/fonts"
	"caskfilm/media/draw"
	"caskfilm/media/woff"
)

// Editor is a session of Film.
type Editor struct {
	*session.Session[*film.State]
	services
}

// services are what Film adds to a session.
type services struct {
	Renderer     *compile.Renderer
	CaptionCache *captionCache
	framer       Framer
}

// NewEditor gives a session what it needs to render and analyse films.
func NewEditor(s *session.Session[*film.State], framer Framer) *Editor {
	fonts := &draw.Fonts{Index: s.Home.Path("fonts"), Unpack: woff.Unpack}
	exporter := &export.Exporter{Cache: s.Cache, Fonts: fonts, Receipts: s.Home.Path("receipts"), Images: picture.NewImageCache()}
	flow := &flowcompile.Renderer{Exporter: &export.Exporter{Cache: s.Cache, Fonts: flowfonts.New(fonts.Index)}, Prober: s.Prober}
	s.Prober.DescribeProject = flowlink.Describe
	return &Editor{Session: s, services: services{
		Renderer:     &compile.Renderer{Exporter: exporter, Prober: s.Prober, Flow: flow},
		CaptionCache: &captionCache{},
		framer:       framer,
	}}
}

// Call is one request to the editor.
type Call struct {
	session.Call[*film.State]
	services
	// InJob is set where nobody is kept waiting, so that slow work needs no job of its own.
	InJob bool
}

// NewCall adds the editor's services to a call to its session.
func (e *Editor) NewCall(call session.Call[*film.State]) Call {
	return Call{Call: call, services: e.services}
}

// DirectCall returns a call that comes from no client.
func (e *Editor) DirectCall() Call {
	return e.NewCall(session.Call[*film.State]{Session: e.Session})
}
