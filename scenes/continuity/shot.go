package continuity

import (
	"fmt"

	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/scenes/scenegraph"
)

// Kind is a sort of fault.
type Kind string

const (
	CrossedLine      Kind = "crossed_line"
	JumpCut          Kind = "jump_cut"
	FlippedDirection Kind = "flipped_direction"
	PositionJump     Kind = "position_jump"

	CameraInside  Kind = "camera_inside_prop"
	SubjectHidden Kind = "subject_hidden"
	SubjectCutOff Kind = "subject_cut_off"
)

// Finding is a fault, and what to change.
type Finding struct {
	Kind Kind `json:"kind"`
	// Shot is the one to change: at a join, the second.
	Shot    id.Shot `json:"shot_id"`
	Message string  `json:"message"`
	Fix     string  `json:"fix"`
}

// Shot finds what is wrong within a shot. A subject may pass behind things, come in and go out: only what lasts for most of the shot counts.
func Shot(s *scenegraph.Stage, shot scenes.Shot) (findings []Finding) {
	if finding, found := intrusion(s, shot); found {
		return []Finding{finding}
	}
	const looks = 9
	times := shot.Moments(looks, s.Format.Rate)
	subject := TakeOf(s, shot, times[len(times)/2]).Subject()
	if subject == nil {
		return nil
	}
	var hidden, cut []Finding
	for _, time := range times {
		take := TakeOf(s, shot, time)
		seen := take.Sight(take.Body(subject.ID))
		if how := take.cutOff(seen); how != "" {
			cut = append(cut, Finding{Kind: SubjectCutOff, Shot: shot.ID, Message: fmt.Sprintf("In %s at %s, %s.", shot.Name, brief(time), how),
				Fix: fmt.Sprintf("camera_frame_subject on %s, or use a shorter lens; if it moves, camera_apply_move can pan with it or follow it.", seen.Name)})
		} else if seen.HiddenBy != nil {
			hidden = append(hidden, Finding{Kind: SubjectHidden, Shot: shot.ID, Message: fmt.Sprintf("In %s at %s, %s is hidden behind %s.", shot.Name, brief(time), seen.Name, describe(seen.HiddenBy)),
				Fix: "Take another angle or elevation with camera_frame_subject, or " + clearing(seen.HiddenBy)})
		}
	}
	for _, faults := range [][]Finding{cut, hidden} {
		if 2*len(faults) > len(times) {
			findings = append(findings, faults[0])
		}
	}
	return findings
}

// intrusion finds the first time that the camera is in a prop, or passes through one between the frames that are looked at.
func intrusion(s *scenegraph.Stage, shot scenes.Shot) (Finding, bool) {
	const looks = 60
	last := shot.Start
	for _, time := range shot.Moments(looks, s.Format.Rate) {
		take := TakeOf(s, shot, time)
		eye, how := take.Camera.Position, "is inside"
		body := take.Around(eye)
		if from := shot.CameraAt(last).Position; body == nil && from != eye && !shot.Leaps(last, time) {
			body, how = take.Blocker(from, eye), "passes through"
		}
		if last = time; body != nil && !body.Root().Wild {
			return Finding{Kind: CameraInside, Shot: shot.ID, Message: fmt.Sprintf("In %s at %s, the camera %s %s.", shot.Name, brief(time), how, describe(body)),
				Fix: "Bring the camera nearer its subject with a shorter lens, or " + clearing(body)}, true
		}
	}
	return Finding{}, false
}

// cutOff says how the frame spoils a subject, or nothing. A close shot may crop the top of a head, but not a face.
func (t Take) cutOff(s Sighting) string {
	if !s.InFrame {
		return s.Name + " is out of the frame"
	} else if s.Marks == nil {
		if _, central := t.place(s.Focus()); !central {
			return "most of " + s.Name + " is out of the frame"
		}
		return ""
	}
	const closeHead, halfFace = 0.45, 0.25
	crown, _ := t.place(s.Marks.Crown)
	chin, _ := t.place(s.Marks.Chin)
	head := chin.Sub(crown).Length()
	switch eyes, _ := t.place(s.Marks.Eyes); {
	case eyes.Y < 0 || crown.Y < -0.1*head && head < closeHead:
		return "the top of the frame cuts off the head of " + s.Name
	case eyes.Y > 1 || chin.Y > 1 && head < 1:
		return "the bottom of the frame cuts off the face of " + s.Name
	case min(s.At.X, 1-s.At.X) < min(halfFace*head/t.Aspect(), 0.2):
		return "the side of the frame cuts off the face of " + s.Name
	}
	return ""
}

func describe(body *scenegraph.Body) string { return fmt.Sprintf("%s (%s)", body.Name, body.ID) }

// clearing says how to get a prop out of the way.
func clearing(body *scenegraph.Body) string {
	if body.Kind == scenes.Wall && !body.Wild {
		return fmt.Sprintf("make %s `wild` with prop_set.", body.ID)
	} else if root := body.Root(); root.Kind != scenes.Wall {
		body = root
	}
	return fmt.Sprintf("move %s with prop_set.", body.ID)
}

func brief(time mediatime.Ticks) string { return time.Round(mediatime.Millisecond).String() }
