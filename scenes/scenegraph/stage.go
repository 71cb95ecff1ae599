// Package scenegraph builds a scene's props, and says where everything is at a time.
package scenegraph

import (
	"slices"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/render"
)

// Stage is a scene that is ready to be looked at.
type Stage struct {
	scenes.Scene
	actors []actor
	index  map[id.Prop]int
	// shapes is each picture and model, a metre each way and standing on the origin.
	shapes Shapes
}

// Shapes has the parts of assets. A prop whose asset is not here has a place and a size, but nothing to see.
type Shapes map[id.Asset][]mesh.Part

// actor is a prop on a stage.
type actor struct {
	scenes.Prop
	action scenes.Action
	moves  bool
	// parts is kept for one that does not move.
	parts []mesh.Part
}

// New builds a scene from its props, which have been checked.
func New(scene scenes.Scene, props []scenes.Prop, shapes Shapes) *Stage {
	s := &Stage{Scene: scene, index: map[id.Prop]int{}, shapes: shapes}
	for i, prop := range props {
		s.actors, s.index[prop.ID] = append(s.actors, actor{Prop: prop, action: prop.Action()}), i
	}
	for i, a := range s.actors {
		s.actors[i].moves = s.travels(a.ID) || a.Pose == scenes.Walking || s.travels(a.Watches)
	}
	for i, body := range s.At(0).Bodies {
		if !s.actors[i].moves {
			s.actors[i].parts = body.Parts()
		}
	}
	return s
}

// travels reports whether a prop has keys, or is carried by one that has.
func (s *Stage) travels(name id.Prop) bool {
	i, exists := s.index[name]
	return exists && (len(s.actors[i].Keys) > 0 || s.travels(s.actors[i].Parent))
}

// Moment is a stage at one time.
type Moment struct {
	*Stage
	Time mediatime.Ticks
	// Bodies are in the order of their props.
	Bodies []*Body
}

// At poses the stage.
func (s *Stage) At(time mediatime.Ticks) Moment {
	m := Moment{s, time, make([]*Body, len(s.actors))}
	for _, a := range s.actors {
		m.place(a.ID)
	}
	// Heads turn last, each to where the other's is when it looks ahead.
	gazes := map[*Body]mesh.Vec{}
	for _, body := range m.Bodies {
		if watched := m.Body(body.Watches); watched != nil {
			gazes[body] = watched.Focus()
		}
	}
	for body, point := range gazes {
		body.pose(&point)
	}
	return m
}

// Alone places one prop and nothing that it carries, which is quicker than posing the stage.
func (s *Stage) Alone(name id.Prop, time mediatime.Ticks) *Body {
	return Moment{s, time, make([]*Body, len(s.actors))}.place(name)
}

// place makes a prop's body, after its parent's.
func (m Moment) place(name id.Prop) *Body {
	i, exists := m.index[name]
	if !exists {
		return nil
	} else if m.Bodies[i] != nil {
		return m.Bodies[i]
	}
	a := &m.actors[i]
	body := &Body{Prop: &a.Prop, actor: a, shape: m.shapes[a.Asset], Stance: a.action.At(m.Time)}
	if body.Place, body.parent = body.Stance.Place(), m.place(a.Parent); body.parent != nil {
		body.Place, body.parent.children = body.parent.Place.Mul4(body.Place), append(body.parent.children, body)
	}
	body.room = body.roomNeeded()
	if m.Bodies[i] = body; a.Kind == scenes.Figure {
		body.pose(nil)
	}
	return body
}

// Body returns that of a prop, or nil.
func (m Moment) Body(name id.Prop) *Body {
	if i, exists := m.index[name]; exists {
		return m.Bodies[i]
	}
	return nil
}

// View is the moment as a renderer takes it.
func (m Moment) View(camera scenes.Camera) render.View {
	view := render.View{Camera: camera}
	for layer, body := range m.Bodies {
		flown := body.Flown(camera.Position)
		for _, part := range body.Parts() {
			view.Pieces = append(view.Pieces, render.Piece{Part: part, Layer: layer, Moves: body.Moves(), Unseen: flown})
		}
	}
	return view
}

// Blocker returns a prop that stands between an eye and a point, other than some, or nil.
func (m Moment) Blocker(eye, point mesh.Vec, except ...*Body) *Body {
	return m.find(eye, point, except, func(part mesh.Part) bool { return part.Blocks(eye, point) })
}

// Around returns a prop that an eye is inside, or nil.
func (m Moment) Around(eye mesh.Vec) *Body {
	return m.find(eye, eye, nil, func(part mesh.Part) bool { return part.Encloses(eye) })
}

// find looks for a part among the props that are near the line from an eye to a point.
func (m Moment) find(eye, point mesh.Vec, except []*Body, matches func(mesh.Part) bool) *Body {
	for _, body := range m.Bodies {
		if body.room.Meets(eye, point) && !slices.Contains(except, body) && !body.Flown(eye) && slices.ContainsFunc(body.Parts(), matches) {
			return body
		}
	}
	return nil
}
