package property

import (
	"reflect"

	"caskfilm/flow/chart"
	"caskfilm/flow/code"
	"caskfilm/flow/numbers"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/display"
	"caskfilm/media/mediatime"
	"caskfilm/media/vector"
)

// codec is how the values of one type of field are checked, read, blended and written.
type codec interface {
	valueType() Type
	parse(p *Property, given Value, theme Theme) (Value, error)
	tween(p *Property, from, to Value, theme Theme) Tween
	get(p *Property, set *Set) Value
}

var codecs = map[reflect.Type]codec{
	reflect.TypeFor[float64]():         numberCodec,
	reflect.TypeFor[int]():             integerCodec,
	reflect.TypeFor[Weight]():          weightCodec,
	reflect.TypeFor[mediatime.Ticks](): secondsCodec,
	reflect.TypeFor[bool]():            flagCodec,
	reflect.TypeFor[string]():          textCodec,
	reflect.TypeFor[numbers.Pattern](): numberFormatCodec,
	reflect.TypeFor[Font]():            fontCodec,
	reflect.TypeFor[id.Node]():         idCodec[id.Node](),
	reflect.TypeFor[id.Asset]():        idCodec[id.Asset](),
	reflect.TypeFor[Length]():          lengthCodec,
	reflect.TypeFor[Numbers]():         numbersCodec,
	reflect.TypeFor[Corners]():         cornersCodec,
	reflect.TypeFor[Insets]():          insetsCodec,
	reflect.TypeFor[ViewBox]():         viewBoxCodec,
	reflect.TypeFor[display.Colour]():  colourCodec,
	reflect.TypeFor[Paint]():           paintCodec,
	reflect.TypeFor[*vector.Path]():    pathCodec,
	reflect.TypeFor[Runs]():            runsCodec{},
	reflect.TypeFor[Colours]():         coloursCodec,
	reflect.TypeFor[chart.Change]():    dataCodec,
	reflect.TypeFor[code.Change]():     codeCodec,
	reflect.TypeFor[code.Language]():   languageCodec,
	reflect.TypeFor[code.Focus]():      focusCodec,
}

// typed is the codec of fields of type T.
type typed[T any] struct {
	of    Type
	read  func(p *Property, given Value, theme Theme) (T, error)
	write func(T) Value
	// store gives the stored form of a value that was read. Without it, that is what write gives.
	store func(given Value) Value
	// blend may be nil, or return nil, for values that hold.
	blend func(p *Property, from, to T) func(progress float64) T
}

func (c typed[T]) valueType() Type { return c.of }

func (c typed[T]) parse(p *Property, given Value, theme Theme) (Value, error) {
	read, err := c.read(p, given, theme)
	if err != nil {
		return Value{}, err
	}
	if c.store != nil {
		return c.store(given), nil
	}
	return c.write(read), nil
}

// decode reads a stored value, which was checked when it was written.
func (c typed[T]) decode(p *Property, stored Value, theme Theme) (value T) {
	if !stored.IsZero() {
		value, _ = c.read(p, stored, theme)
	}
	return value
}

func (c typed[T]) tween(p *Property, from, to Value, theme Theme) Tween {
	first := c.decode(p, from, theme)
	last := first
	var between func(float64) T
	if from != to {
		last = c.decode(p, to, theme)
		if c.blend != nil {
			between = c.blend(p, first, last)
		}
	}
	return func(set *Set, progress float64) {
		field := p.field(set).Addr().Interface().(*T)
		switch {
		case progress == 1:
			*field = last
		case progress == 0 || between == nil:
			*field = first
		default:
			*field = between(progress)
		}
	}
}

func (c typed[T]) get(p *Property, set *Set) Value { return c.write(p.field(set).Interface().(T)) }

// choiceCodec serves every string type whose field lists choices.
type choiceCodec struct{}

func (choiceCodec) valueType() Type { return ChoiceType }

func (choiceCodec) parse(p *Property, given Value, _ Theme) (Value, error) { return p.choose(given) }

func (choiceCodec) tween(p *Property, from, to Value, _ Theme) Tween {
	return func(set *Set, progress float64) {
		if progress == 1 {
			p.field(set).SetString(to.text)
		} else {
			p.field(set).SetString(from.text)
		}
	}
}

func (choiceCodec) get(p *Property, set *Set) Value { return Text(p.field(set).String()) }

// named puts a property's name before an error in its value.
func named(p *Property, err error) error {
	if err == nil {
		return nil
	}
	return fault.Invalid("%s: %v", p.Name, err)
}

func lerp(from, to, progress float64) float64 { return from + (to-from)*progress }
