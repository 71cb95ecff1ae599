package document

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"caskfilm/canvas"
	"caskfilm/common/documents"
	"caskfilm/film/filmapp"
	"caskfilm/internal/fault"
	"caskfilm/library"
	"caskfilm/media/anim"
	"caskfilm/media/effect"
	"caskfilm/media/graphic"
	"caskfilm/media/mediatime"
	"caskfilm/media/raster"
	"caskfilm/media/speech"
	"caskfilm/media/stabilise"
	"caskfilm/scenes"
	"caskfilm/timeline"
)

// setDefaults gives a value its defaults, before it is read.
func setDefaults(value any) {
	switch v := value.(type) {
	case *Track:
		v.Kind = timeline.Video
	case *Marker:
		v.Kind = timeline.Note
	case *canvas.Board:
		*v = canvas.DefaultBoard
	case *Scene:
		v.Scene = scenes.DefaultScene()
	case *scenes.Light:
		v.Intensity = 1
	case *scenes.CameraKey:
		v.Lens = scenes.DefaultLens
	case *timeline.Duck:
		*v = timeline.DefaultDuck
	case *timeline.Pin:
		*v = timeline.DefaultPin
	}
}

// validate refuses a value whose fields are each in range but will not do together.
// What needs the rest of the project is for [Document.Build].
func validate(value any) (err error) {
	switch v := value.(type) {
	case *Document:
		return documents.InvalidIf(len(v.Timelines) == 0, "there is no timeline")
	case *Asset:
		return cmp.Or(
			documents.InvalidIf(v.Path == "", "it needs a path"),
			documents.InvalidIf(v.Offline != nil && v.Media.Kind == "", "an awaited file needs its media"),
		)
	case *Clip:
		return checkClip(*v)
	case *Cue:
		return documents.InvalidIf(v.Length == 0 || v.Text == "", "a cue needs a length and some text")
	case *speech.Word:
		outside := v.Start < 0 || v.End < v.Start || v.End > 2*library.MaxDuration
		return documents.InvalidIf(v.Text == "" || outside, "a word needs text, and a start and an end within its file")
	case *speech.Language:
		*v, err = speech.ParseLanguage(string(*v))
	case *mediatime.Range:
		return documents.InvalidIf(v.End < v.Start, "it ends before it starts")
	case *mediatime.SpeedCurve:
		if len(*v) == 0 {
			*v = nil
		}
		return timeline.CheckCurve(*v)
	case *mediatime.Rate:
		return documents.InvalidIf(v.Den > math.MaxInt32 || v.Num > 1e6*v.Den, "it is not a usable frame rate")
	case *timeline.CardRef:
		return documents.InvalidIf(v.Card == "" && v.Role != timeline.CardHold || v.Role == "", "a tie needs a card and a role")
	case *Take:
		return documents.InvalidIf(v.Cost < 0, "a cost cannot be negative")
	case *scenes.Light:
		return normalizeLight(v)
	case *timeline.Fade:
		return documents.InvalidIf(v.Past > v.Length, "past cannot be more than length")
	case *timeline.Guess:
		return v.Format.Check()
	case *timeline.Fit:
		return checkFit(*v)
	case *timeline.Transition:
		return v.Check()
	case *graphic.Title:
		return v.Check()
	case *graphic.Shape:
		if v.Kind == "" {
			return fault.Invalid("a shape needs a kind")
		}
		return v.Check()
	case *effect.Stack:
		return documents.InvalidIf(len(*v) > effect.MaxModifiers, "there are %d; the limit is %d", len(*v), effect.MaxModifiers)
	case *effect.Modifier:
		*v, err = normalizeModifier(*v)
	case *stabilise.Packed:
		_, err = v.Unpack()
	case *library.Interpretation:
		return documents.InvalidIf(v.Matrix == library.RGB, "matrix is one of %v", library.Matrices)
	case *library.Media:
		return documents.CheckMedia(*v)
	}
	return err
}

func checkClip(clip Clip) error {
	sources := 0
	for _, given := range []bool{clip.Asset != "", clip.Nested != "", clip.Title != nil, clip.Shape != nil} {
		if given {
			sources++
		}
	}
	switch {
	case sources != 1:
		return fault.Invalid("a clip has exactly one of asset, nested, title and shape")
	case clip.Out != nil && clip.Length != 0:
		return fault.Invalid("give length or out, not both")
	case clip.Out != nil && *clip.Out <= clip.In:
		return fault.Invalid("out must be after in")
	}
	return nil
}

func checkFit(fit timeline.Fit) error {
	const rounding = 1e-6
	outside := func(p raster.Point) bool { return min(p.X, p.Y) < -rounding || max(p.X, p.Y) > 1+rounding }
	switch cell := fit.Cell; {
	case fit.Focus != nil && outside(*fit.Focus):
		return fault.Invalid("the x and y of focus are from 0 to 1")
	case cell != nil && (outside(cell.Min) || outside(cell.Max) || cell.Empty()):
		return fault.Invalid("a cell lies within 0 and 1, with its min before its max")
	}
	return documents.InvalidIf(fit.Pin != nil && fit.Pin.Corner == "", "a pin needs a corner")
}

// normalizeModifier returns a modifier with its parameters and keys as they are stored.
func normalizeModifier(given effect.Modifier) (m effect.Modifier, err error) {
	kind, err := given.Kind.Definition()
	if err != nil {
		return m, err
	}
	m = given
	m.Params, m.Keys = effect.Values{}, nil
	for _, name := range slices.Sorted(maps.Keys(given.Params)) {
		param, err := kind.Param(name)
		if err != nil {
			return m, err
		}
		m.Params[param.Name], err = param.Parse(given.Params[name])
		if err != nil {
			return m, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given.Keys)) {
		param, err := m.AnimatedParam(name)
		if err != nil {
			return m, filmapp.Remedies.Explain(err)
		}
		if err := checkKeys(param, given.Keys[name]); err != nil {
			return m, err
		}
		m, err = m.WithKeys(param.Name, given.Keys[name])
		if err != nil {
			return m, err
		}
	}
	return m.With(nil)
}

func checkKeys(param effect.Param, keys anim.Keys) error {
	for i, key := range keys {
		_, err := param.Parse(effect.Number(key.Value))
		err = cmp.Or(err, documents.InvalidIf(i > 0 && key.Time <= keys[i-1].Time, "keys go in order of time"))
		if err != nil {
			return fmt.Errorf("keys.%s[%d]: %w", param.Name, i, err)
		}
	}
	return nil
}
