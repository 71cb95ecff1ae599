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
	// leastTurn is the degrees that the camera must move round a subject, unless its size changes by leastResize times.
	leastTurn, leastResize = 30, 1.4
	// onTheLine is the degrees within which a camera is on neither side.
	onTheLine = 5
	// sideBySide is the degrees off their line from which two figures are seen abreast, and not one behind the other.
	sideBySide = 45
	// longestStep is the metres, and widestSwing the degrees, that a subject can shift unnoticed.
	longestStep, widestSwing = 0.3, 60
	// widestLeap is how far across the frame a subject of like size can shift unnoticed.
	widestLeap = 0.45
)

// Join is the cut from the last frame of one shot to the first of the next.
type Join struct{ Out, In Take }

// JoinOf returns the join between two shots.
func JoinOf(s *scenegraph.Stage, from, to scenes.Shot) Join {
	return Join{TakeOf(s, from, from.Last(s.Format.Rate)), TakeOf(s, to, to.Start)}
}

// Findings lists what would jar.
func (j Join) Findings() (findings []Finding) {
	var across []pair
	for _, name := range j.players() {
		if p := (pair{j.Out.Sight(j.Out.Body(name)), j.In.Sight(j.In.Body(name))}); p.out.Seen() && p.in.Seen() {
			across = append(across, p)
		}
	}
	if one, other, exists := j.line(); exists {
		findings = j.crossedLine(one, other)
	}
	if one, other, exists := j.abreast(across); exists && findings == nil {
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

// pair is a body on both sides of a join.
type pair struct{ out, in Sighting }

// players lists the subjects of both shots, and then every other figure and thing that moves.
func (j Join) players() (names []id.Prop) {
	for _, subject := range []*scenegraph.Body{j.In.Subject(), j.Out.Subject()} {
		if subject != nil {
			names = append(names, subject.ID)
		}
	}
	for _, body := range j.In.Bodies {
		if body.Marks != nil || len(body.Keys) > 0 {
			names = append(names, body.ID)
		}
	}
	return names
}

// leads reports whether a body is the subject of either shot.
func (j Join) leads(p pair) bool { return p.out.Body == j.Out.Subject() || p.in.Body == j.In.Subject() }

func (j Join) found(kind Kind, fix, message string, args ...any) []Finding {
	return []Finding{{kind, j.In.Shot.ID, fmt.Sprintf("From %s to %s, ", j.Out.Shot.Name, j.In.Shot.Name) + fmt.Sprintf(message, args...), fix}}
}

// line returns the two between whom the action runs on both sides of the cut, if there are two.
func (j Join) line() (one, other id.Prop, exists bool) {
	first, second := j.Out.Subject(), j.In.Subject()
	if first == nil || second == nil {
		return "", "", false
	}
	// The second shot must be of one of the first shot's two, or the first of one of the second's.
	if partner := j.Out.Partner(first); partner != nil && (second.ID == first.ID || second.ID == partner.ID) {
		return first.ID, partner.ID, true
	} else if partner := j.In.Partner(second); partner != nil && (first.ID == second.ID || first.ID == partner.ID) {
		return second.ID, partner.ID, true
	}
	return "", "", false
}

// abreast returns two figures that are seen side by side, and that swap places on the screen. They need not play to one another.
func (j Join) abreast(across []pair) (one, other id.Prop, exists bool) {
	for _, a := range across {
		for _, b := range across {
			if a.in.Marks == nil || b.in.Marks == nil || (a.out.At.X-b.out.At.X)*(a.in.At.X-b.in.At.X) >= 0 {
				continue
			}
			if max(math.Abs(j.Out.offLine(a.in.ID, b.in.ID)), math.Abs(j.In.offLine(a.in.ID, b.in.ID))) >= sideBySide {
				return a.in.ID, b.in.ID, true
			}
		}
	}
	return "", "", false
}

// offLine is the degrees by which the camera is to the left of the line from one prop to another, as seen from its middle.
func (t Take) offLine(one, other id.Prop) float64 {
	from, to := t.Body(one).Focus(), t.Body(other).Focus()
	line, off := scenes.Level(to.Sub(from)), t.Camera.Position.Sub(from.Add(to).Mul(0.5))
	return mgl64.RadToDeg(math.Asin(mgl64.Clamp(line.Cross(off).Y()/max(line.Len()*off.Len(), 1e-9), -1, 1)))
}

func (j Join) crossedLine(one, other id.Prop) []Finding {
	before, after := j.Out.offLine(one, other), j.In.offLine(one, other)
	if before*after > 0 || min(math.Abs(before), math.Abs(after)) < onTheLine {
		return nil
	}
	from, line := j.In.Body(one).Focus(), scenes.Level(j.In.Body(other).Focus().Sub(j.In.Body(one).Focus())).Normalize()
	across := line.Cross(scenes.Up)
	mirrored := j.In.Camera.Position.Sub(across.Mul(2 * j.In.Camera.Position.Sub(from).Dot(across)))
	return j.found(CrossedLine,
		fmt.Sprintf("Put the camera of %s on the other side, at %s: camera_frame_subject with `other` and no `angle` does that. Or cross within a shot, by a move.", j.In.Shot.ID, point(mirrored)),
		"the camera crosses the line between %s and %s, so they swap sides on the screen.", j.In.Body(one).Name, j.In.Body(other).Name)
}

// resize is how many times larger or smaller a body is after the cut.
func (j Join) resize(p pair) float64 {
	ratio := j.In.Camera.Lens / p.in.Depth / (j.Out.Camera.Lens / p.out.Depth)
	return max(math.Abs(ratio), math.Abs(1/ratio))
}

// seamless reports whether the second shot just carries on from the first.
func (j Join) seamless() bool {
	was, now := j.Out.Shot.CameraAt(j.Out.Shot.End), j.In.Camera
	near := 0.002 * now.Aim().Len()
	return j.Out.Shot.End == j.In.Shot.Start && was.Position.Sub(now.Position).Len() < near &&
		was.Aim().Normalize().Sub(now.Aim().Normalize()).Len() < 0.002 && math.Abs(was.Lens-now.Lens) < 0.1
}

func (j Join) jumpCut(p pair) []Finding {
	before, after := j.Out.Camera.Position.Sub(p.out.Focus()).Normalize(), j.In.Camera.Position.Sub(p.in.Focus()).Normalize()
	turn := mgl64.RadToDeg(math.Acos(mgl64.Clamp(before.Dot(after), -1, 1)))
	if !j.leads(p) || turn >= leastTurn || j.resize(p) >= leastResize || j.seamless() {
		return nil
	}
	return j.found(JumpCut, fmt.Sprintf("Move the camera of %s at least %.0f degrees further round, or choose a closer or wider framing.", j.In.Shot.ID, math.Ceil(leastTurn-turn)),
		"the camera moves only %.0f degrees round %s, whose size changes by only %.0f%%.", math.Floor(turn), p.in.Name, 100*(j.resize(p)-1))
}

func (j Join) flippedDirection(p pair) []Finding {
	before, after := j.Out.Goes(p.out.Body), j.In.Goes(p.in.Body)
	if !(before == Left && after == Right || before == Right && after == Left) {
		return nil
	}
	return j.found(FlippedDirection, fmt.Sprintf("Film %s from the other side of the path of %s, or put a head-on shot between the two.", j.In.Shot.ID, p.in.Name),
		"%s goes %s across the screen and then %s, and so seems to turn back.", p.in.Name, before, after)
}

func (j Join) positionJump(p pair) []Finding {
	// It is held against where it would be if it carried on for one more frame.
	earlier := j.Out.Alone(p.out.ID, j.Out.Time-j.Out.Format.Rate.Frame())
	expected := p.out.Steady().Mul(2).Sub(earlier.Steady())
	mend := fmt.Sprintf("Start %s at %s, where %s ends, with shot_set", j.In.Shot.ID, brief(j.Out.Shot.End), j.Out.Shot.ID)
	if j.Out.Shot.End == j.In.Shot.Start {
		mend = fmt.Sprintf("Ease the key of %s at %s with prop_animate", p.in.ID, brief(j.In.Time))
	}
	mend += fmt.Sprintf("; or let %s leave the frame before the cut.", p.in.Name)
	if step := p.in.Steady().Sub(expected).Len(); step > longestStep {
		return j.found(PositionJump, mend, "%s jumps %.1f m on the set.", p.in.Name, step)
	} else if p.in.Front().Dot(p.out.Front()) < math.Cos(mgl64.DegToRad(widestSwing)) {
		return j.found(PositionJump, mend, "%s is suddenly turned another way.", p.in.Name)
	}
	if !j.leads(p) || math.Abs(p.in.At.X-p.out.At.X) < widestLeap || j.resize(p) >= leastResize {
		return nil
	}
	return j.found(PositionJump, fmt.Sprintf("Aim %s so that %s stays on the same side of the frame, or choose a closer or wider framing.", j.In.Shot.ID, p.in.Name),
		"%s jumps from %.0f%% to %.0f%% of the way across the frame, at much the same size.", p.in.Name, 100*p.out.At.X, 100*p.in.At.X)
}

func point(v mesh.Vec) string { return fmt.Sprintf("[%.2f, %.2f, %.2f]", v.X(), v.Y(), v.Z()) }
