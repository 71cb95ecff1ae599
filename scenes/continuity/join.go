package continuity

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"caskfilm/internal/id"
	"caskfilm/media/mesh"
	"caskfilm/scenes"
	"caskfilm/scenes/scenegraph"
)

// Where a cut starts to jar.
const (
	// minAngleChange is the degrees that the camera must move round a subject, unless its size changes by minSizeChange times.
	minAngleChange, minSizeChange = 30, 1.4
	// onLineAngle is the degrees within which a camera is on neither side.
	onLineAngle = 5
	// minSideBySideAngle is the degrees off their line from which two figures are seen abreast, and not one behind the other.
	minSideBySideAngle = 45
	// maxPositionJump is the metres, and maxRotationJump the degrees, that a subject can shift unnoticed.
	maxPositionJump, maxRotationJump = 0.3, 60
	// maxScreenJump is how far across the frame a subject of like size can shift unnoticed.
	maxScreenJump = 0.45
)

// Join is the cut from the last frame of one shot to the first of the next.
type Join struct{ Out, In Frame }

// JoinOf returns the join between two shots.
func JoinOf(s *scenegraph.Graph, from, to scenes.Shot) Join {
	return Join{FrameAt(s, from, from.LastFrameTime(s.Format.Rate)), FrameAt(s, to, to.Start)}
}

// Findings lists what would jar.
func (j Join) Findings() (findings []Finding) {
	var across []pair
	for _, name := range j.propsToCheck() {
		if p := (pair{j.Out.Locate(j.Out.Node(name)), j.In.Locate(j.In.Node(name))}); p.out.Visible() && p.in.Visible() {
			across = append(across, p)
		}
	}
	if one, other, exists := j.lineOfAction(); exists {
		findings = j.crossedLine(one, other)
	}
	if one, other, exists := j.swappedFigures(across); exists && findings == nil {
		findings = j.crossedLine(one, other)
	}
	for _, check := range []func(pair) []Finding{j.jumpCut, j.flippedDirection, j.positionJump} {
		for _, p := range across {
			if found := check(p); found != nil {
				findings = append(findings, found...)
				break
			}
		}
	}
	return findings
}

// pair is a node on both sides of a join.
type pair struct{ out, in Appearance }

// propsToCheck lists the subjects of both shots, and then every other figure and thing that moves.
func (j Join) propsToCheck() (names []id.Prop) {
	for _, subject := range []*scenegraph.Node{j.In.Subject(), j.Out.Subject()} {
		if subject != nil {
			names = append(names, subject.ID)
		}
	}
	for _, node := range j.In.Nodes {
		if node.Landmarks != nil || len(node.Keys) > 0 {
			names = append(names, node.ID)
		}
	}
	return names
}

// isSubject reports whether a node is the subject of either shot.
func (j Join) isSubject(p pair) bool {
	return p.out.Node == j.Out.Subject() || p.in.Node == j.In.Subject()
}

func (j Join) finding(kind Kind, fix, message string, args ...any) []Finding {
	where := fmt.Sprintf("From %s to %s, ", j.Out.Shot.Name, j.In.Shot.Name)
	return []Finding{{Kind: kind, Shot: j.In.Shot.ID, Message: where + fmt.Sprintf(message, args...), Fix: fix}}
}

// lineOfAction returns the two between whom the action runs on both sides of the cut, if there are two.
func (j Join) lineOfAction() (one, other id.Prop, exists bool) {
	first, second := j.Out.Subject(), j.In.Subject()
	if first == nil || second == nil {
		return "", "", false
	}
	// The second shot must be of one of the first shot's two, or the first of one of the second's.
	if partner := j.Out.Partner(first); partner != nil && (second.ID == first.ID || second.ID == partner.ID) {
		return first.ID, partner.ID, true
	}
	if partner := j.In.Partner(second); partner != nil && (first.ID == second.ID || first.ID == partner.ID) {
		return second.ID, partner.ID, true
	}
	return "", "", false
}

// swappedFigures returns two figures that are seen side by side, and that swap places on the screen. They need not play to one another.
func (j Join) swappedFigures(across []pair) (one, other id.Prop, exists bool) {
	for _, a := range across {
		for _, b := range across {
			if a.in.Landmarks == nil || b.in.Landmarks == nil || (a.out.At.X-b.out.At.X)*(a.in.At.X-b.in.At.X) >= 0 {
				continue
			}
			if max(math.Abs(j.Out.angleFromLine(a.in.ID, b.in.ID)), math.Abs(j.In.angleFromLine(a.in.ID, b.in.ID))) >= minSideBySideAngle {
				return a.in.ID, b.in.ID, true
			}
		}
	}
	return "", "", false
}

// angleFromLine is the degrees by which the camera is to the left of the line from one prop to another, as seen from its middle.
func (f Frame) angleFromLine(one, other id.Prop) float64 {
	from, to := f.Node(one).FocusPoint(), f.Node(other).FocusPoint()
	line, off := scenes.Horizontal(to.Sub(from)), f.Camera.Position.Sub(from.Add(to).Mul(0.5))
	return mgl64.RadToDeg(math.Asin(mgl64.Clamp(line.Cross(off).Y()/max(line.Len()*off.Len(), 1e-9), -1, 1)))
}

func (j Join) crossedLine(one, other id.Prop) []Finding {
	before, after := j.Out.angleFromLine(one, other), j.In.angleFromLine(one, other)
	if before*after > 0 || min(math.Abs(before), math.Abs(after)) < onLineAngle {
		return nil
	}
	from := j.In.Node(one).FocusPoint()
	line := scenes.Horizontal(j.In.Node(other).FocusPoint().Sub(j.In.Node(one).FocusPoint())).Normalize()
	across := line.Cross(scenes.Up)
	mirrored := j.In.Camera.Position.Sub(across.Mul(2 * j.In.Camera.Position.Sub(from).Dot(across)))
	return j.finding(CrossedLine,
		fmt.Sprintf("Put the camera of %s on the other side, at %s: camera_frame_subject with `other` and no `angle` does that. Or cross within a shot, by a move.", j.In.Shot.ID, formatPoint(mirrored)),
		"the camera crosses the line between %s and %s, so they swap sides on the screen.", j.In.Node(one).Name, j.In.Node(other).Name)
}

// sizeChange is how many times larger or smaller a node is after the cut.
func (j Join) sizeChange(p pair) float64 {
	ratio := j.In.Camera.Lens / p.in.Depth / (j.Out.Camera.Lens / p.out.Depth)
	return max(math.Abs(ratio), math.Abs(1/ratio))
}

// seamless reports whether the second shot just carries on from the first.
func (j Join) seamless() bool {
	was, now := j.Out.Shot.CameraAt(j.Out.Shot.End), j.In.Camera
	near := 0.002 * now.ToTarget().Len()
	return j.Out.Shot.End == j.In.Shot.Start && was.Position.Sub(now.Position).Len() < near &&
		was.ToTarget().Normalize().Sub(now.ToTarget().Normalize()).Len() < 0.002 && math.Abs(was.Lens-now.Lens) < 0.1
}

func (j Join) jumpCut(p pair) []Finding {
	before := j.Out.Camera.Position.Sub(p.out.FocusPoint()).Normalize()
	after := j.In.Camera.Position.Sub(p.in.FocusPoint()).Normalize()
	turn := mgl64.RadToDeg(math.Acos(mgl64.Clamp(before.Dot(after), -1, 1)))
	if !j.isSubject(p) || turn >= minAngleChange || j.sizeChange(p) >= minSizeChange || j.seamless() {
		return nil
	}
	return j.finding(JumpCut, fmt.Sprintf("Move the camera of %s at least %.0f degrees further round, or choose a closer or wider framing.", j.In.Shot.ID, math.Ceil(minAngleChange-turn)),
		"the camera moves only %.0f degrees round %s, whose size changes by only %.0f%%.", math.Floor(turn), p.in.Name, 100*(j.sizeChange(p)-1))
}

func (j Join) flippedDirection(p pair) []Finding {
	before, after := j.Out.TravelDirection(p.out.Node), j.In.TravelDirection(p.in.Node)
	if !(before == Left && after == Right || before == Right && after == Left) {
		return nil
	}
	return j.finding(FlippedDirection, fmt.Sprintf("Film %s from the other side of the path of %s, or put a head-on shot between the two.", j.In.Shot.ID, p.in.Name),
		"%s goes %s across the screen and then %s, and so seems to turn back.", p.in.Name, before, after)
}

func (j Join) positionJump(p pair) []Finding {
	// It is held against where it would be if it carried on for one more frame.
	earlier := j.Out.NodeAt(p.out.ID, j.Out.Time-j.Out.Format.Rate.Frame())
	expected := p.out.StablePoint().Mul(2).Sub(earlier.StablePoint())
	fix := fmt.Sprintf("Start %s at %s, where %s ends, with shot_set", j.In.Shot.ID, formatTime(j.Out.Shot.End), j.Out.Shot.ID)
	if j.Out.Shot.End == j.In.Shot.Start {
		fix = fmt.Sprintf("Ease the key of %s at %s with prop_animate", p.in.ID, formatTime(j.In.Time))
	}
	fix += fmt.Sprintf("; or let %s leave the frame before the cut.", p.in.Name)
	if step := p.in.StablePoint().Sub(expected).Len(); step > maxPositionJump {
		return j.finding(PositionJump, fix, "%s jumps %.1f m on the set.", p.in.Name, step)
	}
	if p.in.Front().Dot(p.out.Front()) < math.Cos(mgl64.DegToRad(maxRotationJump)) {
		return j.finding(PositionJump, fix, "%s is suddenly turned another way.", p.in.Name)
	}
	if !j.isSubject(p) || math.Abs(p.in.At.X-p.out.At.X) < maxScreenJump || j.sizeChange(p) >= minSizeChange {
		return nil
	}
	return j.finding(PositionJump, fmt.Sprintf("Aim %s so that %s stays on the same side of the frame, or choose a closer or wider framing.", j.In.Shot.ID, p.in.Name),
		"%s jumps from %.0f%% to %.0f%% of the way across the frame, at much the same size.", p.in.Name, 100*p.out.At.X, 100*p.in.At.X)
}

func formatPoint(v mesh.Vec) string { return fmt.Sprintf("[%.2f, %.2f, %.2f]", v.X(), v.Y(), v.Z()) }
