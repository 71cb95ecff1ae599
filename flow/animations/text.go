package animations

import (
	"cmp"

	"caskfilm/flow/edit"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/flow/property"
	"caskfilm/media/mediatime"
)

// TextArgs are those of animation_apply_to_text.
type TextArgs struct {
	edit.NodesArg
	By model.TextUnit `json:"by,omitempty" doc:"Default word; for code, line; for typing and wave, letter."`
	PresetArg
	TurnsArg
	Caret *bool `json:"caret,omitempty" doc:"Typing has one unless this is false."`
	ExistingArg
}

var unitSynonyms = map[model.TextUnit]model.TextUnit{
	"letters": model.Letter, "character": model.Letter, "characters": model.Letter, "char": model.Letter, "chars": model.Letter,
	"glyph": model.Letter, "words": model.Word, "lines": model.Line,
}

// waveInterval puts a crest on every twelfth letter. At an entrance's pace, a line would only tilt.
const waveInterval = 100 * mediatime.Millisecond

// ApplyToText plays a preset on each letter, word or line in turn.
func ApplyToText(e *edit.Edit, in TextArgs) (Timing, error) {
	parts, err := partsFor(e.View, in.NodesArg, in.ExistingArg, model.TextOperation)
	if err != nil {
		return Timing{}, err
	}
	if !in.names() && in.AnimationID == "" {
		in.Preset = "rise_in"
	}
	for i := range parts {
		if e.Node(parts[i].Node).Kind == property.CodeKind {
			parts[i].Operation.By = cmp.Or(parts[i].Operation.By, in.unitOfCode())
		} else if _, err := e.FindKind(parts[i].Node, property.TextKind); err != nil {
			return Timing{}, err
		}
		if err := in.applyTo(e.View, &parts[i].Operation); err != nil {
			return Timing{}, err
		}
	}
	return storePresets(e, in.PresetArg, in.AnimationID, parts)
}

// unitOfCode has code come a line at a time, unless it is typed.
func (a TextArgs) unitOfCode() model.TextUnit {
	if preset, _, err := findPreset(a.Preset); err == nil && preset.Types {
		return model.Letter
	}
	return model.Line
}

func (a TextArgs) applyTo(v edit.View, o *model.Operation) error {
	before := o.Preset
	preset, err := a.PresetArg.applyTo(v, o)
	if err != nil {
		return err
	}
	unit := model.Word
	if preset.Types || preset.Name == motion.Wave {
		unit = model.Letter
	}
	if preset.Types {
		o.Caret = o.Caret || before != preset.Name
		if preset.Role == motion.Exit {
			o.Order = cmp.Or(o.Order, model.FromLast)
		}
		// A letter takes no time to type, so a duration can only mean that of the whole.
		if o.Duration = 0; a.Duration != nil {
			o.Interval, o.Total = nil, new(a.Duration.Ticks())
		}
	}
	if preset.Name == motion.Wave && before != preset.Name && o.Total == nil {
		o.Interval = new(waveInterval)
	}
	if a.Caret != nil {
		o.Caret = *a.Caret
	}
	o.By = cmp.Or(o.By, unit)
	if err := Choose(&o.By, "by", a.By, model.TextUnits, unitSynonyms); err != nil {
		return err
	}
	return a.TurnsArg.applyTo(v, o)
}
