package shots

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/scenes/camerawork"
	"caskfilm/scenes/continuity"
)

// OnShot names a shot.
type OnShot struct {
	ShotID id.Shot `json:"shot_id"`
}

// Optics is a camera's lens and roll.
type Optics struct {
	Lens float64  `json:"lens,omitempty" min:"8" max:"600" doc:"mm"`
	Roll *float64 `json:"roll,omitempty" like:"scenes.Camera.Roll" doc:"Degrees clockwise."`
}

func (o Optics) over(camera scenes.Camera, position, target *edit.Vec3) scenes.Camera {
	return scenes.Camera{Position: position.Or(camera.Position), Target: target.Or(camera.Target), Lens: cmp.Or(o.Lens, camera.Lens), Roll: edit.OrElse(o.Roll, camera.Roll)}
}

// shoot stores a shot whose camera has changed, and warns of what is now wrong with it or with the cuts on either side.
// Models and pictures are not read for that, so only a look or a review finds what they hide.
func shoot(e *edit.Edit, shot scenes.Shot) error {
	e.Scenes.Shots.Put(shot.ID, shot)
	if err := e.CheckScenes(); err != nil {
		return err
	}
	set := stageOf(e.View, shot.Scene, nil)
	findings := continuity.Shot(set, shot)
	for _, other := range shotsBut(e.View, shot) {
		if other.Placed() && other.Order == shot.Order-1 {
			findings = append(findings, continuity.JoinOf(set, other, shot).Findings()...)
		} else if other.Placed() && other.Order == shot.Order+1 {
			findings = append(findings, continuity.JoinOf(set, shot, other).Findings()...)
		}
	}
	for _, finding := range findings {
		e.Warn("%s %s", finding.Message, finding.Fix)
	}
	return nil
}

// PlaceCamera gives a shot one fixed camera, in place of its keys.
func PlaceCamera(e *edit.Edit, on OnShot, position, target edit.Vec3, optics Optics) error {
	shot, err := e.Scenes.Shots.Find(on.ShotID)
	if err != nil {
		return err
	}
	return shoot(e, shot.Fixed(optics.over(scenes.Camera{Lens: scenes.UsualLens}, &position, &target)))
}

// CameraKeyChange sets or clears a key of a camera.
type CameraKeyChange struct {
	OnShot
	SceneKey
	Position *edit.Vec3 `json:"position,omitempty"`
	Target   *edit.Vec3 `json:"target,omitempty"`
	Optics
}

// KeyCamera sets or clears a key. What is left out is as the camera is at that time. With no keys left, it stays where it starts.
func KeyCamera(e *edit.Edit, k CameraKeyChange) error {
	shot, scene, err := findShot(e.View, k.ShotID)
	if err != nil {
		return err
	}
	time, err := when(k.SceneKey, shot.Keys, scene.Format.Rate, k.Position != nil || k.Target != nil || k.Optics != Optics{})
	switch {
	case err != nil:
		return err
	case k.Clear && k.Time == nil:
		shot = shot.Fixed(shot.CameraAt(shot.Start).Rounded())
	case k.Clear && len(shot.Keys) == 1: // that is just the fixed camera
		return nil
	case k.Clear:
		shot.Keys = anim.Splice(shot.Keys, time, time)
	default:
		if time < shot.Start || time > shot.End {
			e.Warn("%s is outside the shot, which is from %s of the scene's time.", time, shot.Span())
		}
		shot = shot.Keyed(time, k.over(shot.CameraAt(time).Rounded(), k.Position, k.Target), k.Easing)
	}
	return shoot(e, shot)
}

// within returns the frame at a time of the scene, which must be in a shot or at its end.
func within(shot scenes.Shot, rate mediatime.Rate, time *edit.Seconds, fallback mediatime.Ticks) (mediatime.Ticks, error) {
	at := rate.Snap(time.Or(fallback))
	if at < shot.Start || at > shot.End {
		return at, fault.New(fault.OutOfRange, "%s is not in %s, which is from %s of the scene's time", at, shot.ID, shot.Span())
	}
	return at, nil
}

// SubjectFraming is a framing in a director's words.
type SubjectFraming struct {
	OnShot
	Subject   scenes.PropRef     `json:"subject" doc:"A prop's id or name."`
	Framing   camerawork.Framing `json:"framing"`
	Other     scenes.PropRef     `json:"other,omitempty" doc:"Whom it plays to."`
	Angle     *float64           `json:"angle,omitempty" min:"-360" max:"360" doc:"Degrees round to its left, from its front or from other."`
	Elevation *float64           `json:"elevation,omitempty" min:"-85" max:"85" doc:"Degrees looking down."`
	Lens      float64            `json:"lens,omitempty" min:"8" max:"600"`
	Time      *edit.Seconds      `json:"time,omitempty" doc:"As it stands then. Default: the shot's start."`
	Keyframe  bool               `json:"keyframe,omitempty" doc:"Add a key then, and keep the others."`
}

// FrameSubject works out a camera from a framing, and makes it the shot's or one of its keys.
func FrameSubject(e *edit.Edit, f SubjectFraming) error {
	shot, scene, err := findShot(e.View, f.ShotID)
	if err != nil {
		return err
	}
	time, errTime := within(shot, scene.Format.Rate, f.Time, shot.Start)
	subject, errSubject := e.Scenes.FindProp(scene.ID, f.Subject)
	other, errOther := findCast(e.View, scene.ID, f.Other, "")
	if err := cmp.Or(errTime, errSubject, errOther); err != nil {
		return err
	}
	shot.Subject, shot.Other = subject.ID, other
	take := continuity.TakeOf(stageOf(e.View, scene.ID, nil), shot, time)
	setup := camerawork.Setup{Framing: f.Framing, Subject: take.Subject(), Other: take.Body(other), Angle: f.Angle, Elevation: f.Elevation, Lens: f.Lens, Earlier: neighbours(e.View, shot)}
	if partner := take.Partner(setup.Subject); setup.Other == nil && f.Framing.Paired() && partner != nil {
		setup.Other, shot.Other = partner, partner.ID
	}
	camera, err := camerawork.Frame(take.Moment, setup)
	if err != nil {
		return err
	} else if f.Keyframe {
		return shoot(e, shot.Keyed(anim.TimeInFrame(shot.Keys, time, scene.Format.Rate), camera, ""))
	}
	return shoot(e, shot.Fixed(camera))
}

// neighbours returns the cameras that a shot must cut with: those before it from the nearest, and then those after.
func neighbours(v edit.View, shot scenes.Shot) (cameras []scenes.Camera) {
	for _, other := range shotsBut(v, shot) {
		if other.Placed() && other.Order < shot.Order {
			cameras = slices.Insert(cameras, 0, other.CameraAt(other.End))
		} else if other.Placed() {
			cameras = append(cameras, other.CameraAt(other.Start))
		}
	}
	return cameras
}

// CameraMove is a move in a director's words.
type CameraMove struct {
	OnShot
	Move    camerawork.MoveKind `json:"move"`
	Amount  *float64            `json:"amount,omitempty" min:"-1080" max:"1080" doc:"Metres or degrees: in, right or up. Negative is the other way."`
	Subject scenes.PropRef      `json:"subject,omitempty" doc:"Default: the shot's."`
	Start   *edit.Seconds       `json:"start,omitempty" doc:"Scene seconds. Default: the whole shot."`
	End     *edit.Seconds       `json:"end,omitempty"`
	Easing  anim.Easing         `json:"easing,omitempty"`
}

// MoveCamera works out the keys of a move, from where the camera is when it starts.
func MoveCamera(e *edit.Edit, m CameraMove) error {
	shot, scene, err := findShot(e.View, m.ShotID)
	if err != nil {
		return err
	}
	start, errStart := within(shot, scene.Format.Rate, m.Start, shot.Start)
	end, errEnd := within(shot, scene.Format.Rate, m.End, shot.End)
	subject, errSubject := findCast(e.View, scene.ID, m.Subject, shot.Subject)
	if err := cmp.Or(errStart, errEnd, errSubject); err != nil {
		return err
	} else if end <= start {
		return fault.New(fault.OutOfRange, "the move would run from %s; end must be at least a frame after start", mediatime.Range{Start: start, End: end})
	}
	move := camerawork.Move{Kind: m.Move, Amount: m.Amount, Span: mediatime.Range{Start: start, End: end}, Easing: m.Easing}
	take := continuity.TakeOf(stageOf(e.View, scene.ID, nil), shot, start)
	if body := cmp.Or(take.Body(subject), take.Subject()); body != nil && (subject != "" || m.Move.NeedsSubject() && m.Subject == "") {
		move.Subject = camerawork.Tracking(take.Moment, body)
	}
	if shot.Keys, err = move.Keys(shot, scene.Format.Rate); err != nil {
		return err
	}
	return shoot(e, shot)
}
