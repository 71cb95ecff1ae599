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

// CheckShot finds what is wrong within a shot.
// A subject may pass behind things, come in and go out: only what lasts for most of the shot counts.
func CheckShot(s *scenegraph.Graph, shot scenes.Shot) (findings []Finding) {
	if finding, found := findCameraCollision(s, shot); found {
		return []Finding{finding}
	}
	const samples = 9
	times := shot.SampleTimes(samples, s.Format.Rate)
	subject := FrameAt(s, shot, times[len(times)/2]).Subject()
	if subject == nil {
		return nil
	}
	var hidden, cut []Finding
	for _, time := range times {
		frame := FrameAt(s, shot, time)
		seen := frame.Locate(frame.Node(subject.ID))
		if how := frame.describeCrop(seen); how != "" {
			cut = append(cut, Finding{
				Kind:    SubjectCutOff,
				Shot:    shot.ID,
				Message: fmt.Sprintf("In %s at %s, %s.", shot.Name, formatTime(time), how),
				Fix:     fmt.Sprintf("camera_frame_subject on %s, or use a shorter lens; if it moves, camera_apply_move can pan with it or follow it.", seen.Name),
			})
		} else if seen.HiddenBy != nil {
			hidden = append(hidden, Finding{
				Kind: SubjectHidden,
				Shot: shot.ID,
				Message: fmt.Sprintf("In %s at %s, %s is hidden behind %s.",
					shot.Name, formatTime(time), seen.Name, describe(seen.HiddenBy)),
				Fix: "Take another angle or elevation with camera_frame_subject, or " + clearingAdvice(seen.HiddenBy),
			})
		}
	}
	for _, faults := range [][]Finding{cut, hidden} {
		if 2*len(faults) > len(times) {
			findings = append(findings, faults[0])
		}
	}
	return findings
}

// findCameraCollision finds the first time that the camera is in a prop, or passes through one between the frames that are looked at.
func findCameraCollision(s *scenegraph.Graph, shot scenes.Shot) (Finding, bool) {
	const samples = 60
	last := shot.Start
	for _, time := range shot.SampleTimes(samples, s.Format.Rate) {
		frame := FrameAt(s, shot, time)
		eye, how := frame.Camera.Position, "is inside"
		node := frame.Enclosing(eye)
		if from := shot.CameraAt(last).Position; node == nil && from != eye && !shot.HasStep(last, time) {
			node, how = frame.Occluder(from, eye), "passes through"
		}
		last = time
		if node != nil && !node.Root().Wild {
			return Finding{
				Kind:    CameraInside,
				Shot:    shot.ID,
				Message: fmt.Sprintf("In %s at %s, the camera %s %s.", shot.Name, formatTime(time), how, describe(node)),
				Fix:     "Bring the camera nearer its subject with a shorter lens, or " + clearingAdvice(node),
			}, true
		}
	}
	return Finding{}, false
}

// describeCrop says how the frame spoils a subject, or nothing. A close shot may crop the top of a head, but not a face.
func (f Frame) describeCrop(s Appearance) string {
	if !s.InFrame {
		return s.Name + " is out of the frame"
	}
	if s.Landmarks == nil {
		if _, central := f.project(s.FocusPoint()); !central {
			return "most of " + s.Name + " is out of the frame"
		}
		return ""
	}
	const closeHead, halfFace = 0.45, 0.25
	crown, _ := f.project(s.Landmarks.Crown)
	chin, _ := f.project(s.Landmarks.Chin)
	head := chin.Sub(crown).Length()
	switch eyes, _ := f.project(s.Landmarks.Eyes); {
	case eyes.Y < 0 || crown.Y < -0.1*head && head < closeHead:
		return "the top of the frame cuts off the head of " + s.Name
	case eyes.Y > 1 || chin.Y > 1 && head < 1:
		return "the bottom of the frame cuts off the face of " + s.Name
	case min(s.At.X, 1-s.At.X) < min(halfFace*head/f.Aspect(), 0.2):
		return "the side of the frame cuts off the face of " + s.Name
	}
	return ""
}

func describe(node *scenegraph.Node) string { return fmt.Sprintf("%s (%s)", node.Name, node.ID) }

// clearingAdvice says how to get a prop out of the way.
func clearingAdvice(node *scenegraph.Node) string {
	if node.Kind == scenes.Wall && !node.Wild {
		return fmt.Sprintf("make %s `wild` with prop_set.", node.ID)
	}
	if root := node.Root(); root.Kind != scenes.Wall {
		node = root
	}
	return fmt.Sprintf("move %s with prop_set.", node.ID)
}

func formatTime(time mediatime.Ticks) string { return time.Round(mediatime.Millisecond).String() }
