package shots

import (
	"cmp"
	"slices"

	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/media/anim"
	"caskfilm/media/mediatime"
	"caskfilm/scenes"
	"caskfilm/scenes/camerawork"
	"caskfilm/scenes/continuity"
)

// OpticsArg is a camera's lens and roll.
type OpticsArg struct {
	Lens float64  `json:"lens,omitempty" min:"8" max:"600" doc:"mm"`
	Roll *float64 `json:"roll,omitempty" like:"scenes.Camera.Roll" doc:"Degrees clockwise."`
}

func (o OpticsArg) apply(camera scenes.Camera, position, target *edit.Vec3) scenes.Camera {
	return scenes.Camera{
		Position: position.Or(camera.Position),
		Target:   target.Or(camera.Target),
		Lens:     cmp.Or(o.Lens, camera.Lens),
		Roll:     edit.OrElse(o.Roll, camera.Roll),
	}
}

// putShotAndWarn stores a shot whose camera has changed, and warns of what is now wrong with it or with the cuts on either side.
// Models and pictures are not read for that, so only a look or a review finds what they hide.
func putShotAndWarn(e *edit.Edit, shot scenes.Shot) error {
	e.Scenes.Shots.Put(shot.ID, shot)
	if err := e.CheckScenes(); err != nil {
		return err
	}
	graph := graphOf(e.View, shot.Scene, nil)
	findings := continuity.CheckShot(graph, shot)
	for _, other := range otherShots(e.View, shot) {
		if other.HasCamera() && other.Order == shot.Order-1 {
			findings = append(findings, continuity.JoinOf(graph, other, shot).Findings()...)
		} else if other.HasCamera() && other.Order == shot.Order+1 {
			findings = append(findings, continuity.JoinOf(graph, shot, other).Findings()...)
		}
	}
	for _, finding := range findings {
		e.Warn("%s %s", finding.Message, finding.Fix)
	}
	return nil
}

// PlaceCamera gives a shot one fixed camera, in place of its keys.
func PlaceCamera(e *edit.Edit, on ShotArg, position, target edit.Vec3, optics OpticsArg) error {
	shot, err := e.Scenes.Shots.Find(on.ShotID)
	if err != nil {
		return err
	}
	return putShotAndWarn(e, shot.WithFixedCamera(optics.apply(scenes.Camera{Lens: scenes.DefaultLens}, &position, &target)))
}

// SetCameraKeyArgs sets or clears a key of a camera.
type SetCameraKeyArgs struct {
	ShotArg
	KeyArg
	Position *edit.Vec3 `json:"position,omitempty"`
	Target   *edit.Vec3 `json:"target,omitempty"`
	OpticsArg
}

// SetCameraKey sets or clears a key. What is left out is as the camera is at that time. With no keys left, it stays where it starts.
func SetCameraKey(e *edit.Edit, args SetCameraKeyArgs) error {
	shot, scene, err := findShot(e.View, args.ShotID)
	if err != nil {
		return err
	}
	hasValues := args.Position != nil || args.Target != nil || args.OpticsArg != OpticsArg{}
	time, err := keyTime(args.KeyArg, shot.Keys, scene.Format.Rate, hasValues)
	switch {
	case err != nil:
		return err
	case args.Clear && args.Time == nil:
		shot = shot.WithFixedCamera(shot.CameraAt(shot.Start).Rounded())
	case args.Clear && len(shot.Keys) == 1: // that is just the fixed camera
		return nil
	case args.Clear:
		shot.Keys = anim.Splice(shot.Keys, time, time)
	default:
		if time < shot.Start || time > shot.End {
			e.Warn("%s is outside the shot, which is from %s of the scene's time.", time, shot.Span())
		}
		shot = shot.WithKey(time, args.apply(shot.CameraAt(time).Rounded(), args.Position, args.Target), args.Easing)
	}
	return putShotAndWarn(e, shot)
}

// snapToShot returns the frame at a time of the scene, which must be in a shot or at its end.
func snapToShot(shot scenes.Shot, rate mediatime.Rate, time *edit.Seconds, fallback mediatime.Ticks) (mediatime.Ticks, error) {
	at := rate.Snap(time.Or(fallback))
	if at < shot.Start || at > shot.End {
		return at, fault.New(fault.OutOfRange, "%s is not in %s, which is from %s of the scene's time", at, shot.ID, shot.Span())
	}
	return at, nil
}

// FrameSubjectArgs is a framing in a director's words.
type FrameSubjectArgs struct {
	ShotArg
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
func FrameSubject(e *edit.Edit, args FrameSubjectArgs) error {
	shot, scene, err := findShot(e.View, args.ShotID)
	if err != nil {
		return err
	}
	time, err := snapToShot(shot, scene.Format.Rate, args.Time, shot.Start)
	if err != nil {
		return err
	}
	subject, err := e.Scenes.FindProp(scene.ID, args.Subject)
	if err != nil {
		return err
	}
	other, err := resolveProp(e.View, scene.ID, args.Other, "")
	if err != nil {
		return err
	}
	shot.Subject, shot.Other = subject.ID, other
	frame := continuity.FrameAt(graphOf(e.View, scene.ID, nil), shot, time)
	setup := camerawork.Setup{
		Framing:    args.Framing,
		Subject:    frame.Subject(),
		Other:      frame.Node(other),
		Angle:      args.Angle,
		Elevation:  args.Elevation,
		Lens:       args.Lens,
		Neighbours: neighbourCameras(e.View, shot),
	}
	if partner := frame.Partner(setup.Subject); setup.Other == nil && args.Framing.NeedsOther() && partner != nil {
		setup.Other, shot.Other = partner, partner.ID
	}
	camera, err := camerawork.FrameSubject(frame.Instant, setup)
	if err != nil {
		return err
	}
	if args.Keyframe {
		return putShotAndWarn(e, shot.WithKey(anim.TimeInFrame(shot.Keys, time, scene.Format.Rate), camera, ""))
	}
	return putShotAndWarn(e, shot.WithFixedCamera(camera))
}

// neighbourCameras returns the cameras that a shot must cut with: those before it from the nearest, and then those after.
func neighbourCameras(v edit.View, shot scenes.Shot) (cameras []scenes.Camera) {
	for _, other := range otherShots(v, shot) {
		if other.HasCamera() && other.Order < shot.Order {
			cameras = slices.Insert(cameras, 0, other.CameraAt(other.End))
		} else if other.HasCamera() {
			cameras = append(cameras, other.CameraAt(other.Start))
		}
	}
	return cameras
}

// MoveCameraArgs is a move in a director's words.
type MoveCameraArgs struct {
	ShotArg
	Move    camerawork.MoveKind `json:"move"`
	Amount  *float64            `json:"amount,omitempty" min:"-1080" max:"1080" doc:"Metres or degrees: in, right or up. Negative is the other way."`
	Subject scenes.PropRef      `json:"subject,omitempty" doc:"Default: the shot's."`
	Start   *edit.Seconds       `json:"start,omitempty" doc:"Scene seconds. Default: the whole shot."`
	End     *edit.Seconds       `json:"end,omitempty"`
	Easing  anim.Easing         `json:"easing,omitempty"`
}

// MoveCamera works out the keys of a move, from where the camera is when it starts.
func MoveCamera(e *edit.Edit, args MoveCameraArgs) error {
	shot, scene, err := findShot(e.View, args.ShotID)
	if err != nil {
		return err
	}
	start, err := snapToShot(shot, scene.Format.Rate, args.Start, shot.Start)
	if err != nil {
		return err
	}
	end, err := snapToShot(shot, scene.Format.Rate, args.End, shot.End)
	if err != nil {
		return err
	}
	subject, err := resolveProp(e.View, scene.ID, args.Subject, shot.Subject)
	if err != nil {
		return err
	}
	span := mediatime.Range{Start: start, End: end}
	if end <= start {
		return fault.New(fault.OutOfRange, "the move would run from %s; end must be at least a frame after start", span)
	}
	move := camerawork.Move{Kind: args.Move, Amount: args.Amount, Span: span, Easing: args.Easing}
	frame := continuity.FrameAt(graphOf(e.View, scene.ID, nil), shot, start)
	node := cmp.Or(frame.Node(subject), frame.Subject())
	if node != nil && (subject != "" || args.Move.NeedsSubject() && args.Subject == "") {
		move.Subject = camerawork.TrackNode(frame.Instant, node)
	}
	shot.Keys, err = move.Keys(shot, scene.Format.Rate)
	if err != nil {
		return err
	}
	return putShotAndWarn(e, shot)
}
