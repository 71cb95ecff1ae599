package property

import (
	"strings"

	"caskfilm/flow/icons"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/limit"
)

// Font is a family's name, or the id of a font in the library. As it is stored, it may also be a theme's name for one.
type Font string

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readText(p *Property, given Value, _ Theme) (string, error) {
	text := lineBreaks.Replace(given.String())
	if err := limit.CheckText(string(p.Name), text, p.Range.MaxLength(limit.MaxToolText)); err != nil {
		return "", err
	}
	if !limit.IsPrintable(text) {
		return "", fault.Invalid("%s contains a control character: %.80q", p.Name, text)
	}
	return text, nil
}

func trimmed(given Value) Value { return Text(strings.TrimSpace(given.String())) }

var textCodec = typed[string]{of: TextType, read: readText, write: Text[string]}

var iconCodec = typed[string]{
	of: TextType,
	read: func(p *Property, given Value, _ Theme) (string, error) {
		icon, err := icons.Lookup(given.String())
		if err != nil {
			return "", err
		}
		return icon.Name, nil
	},
	write: Text[string],
}

var fontCodec = typed[Font]{
	of: FontType,
	read: func(p *Property, given Value, theme Theme) (Font, error) {
		name, err := readText(p, trimmed(given), theme)
		if err == nil && name == "" {
			err = fault.Invalid("%s is empty. %s", p.Name, p.Doc)
		}
		return theme.Font(name), err
	},
	write: Text[Font],
	store: trimmed,
}

// idCodec is for a reference. Whether it names anything is for the state to say.
func idCodec[T id.ID]() typed[T] {
	return typed[T]{
		of: IDType,
		read: func(p *Property, given Value, theme Theme) (T, error) {
			name, err := readText(p, trimmed(given), theme)
			if name == None {
				name = ""
			}
			return T(name), err
		},
		write: Text[T],
	}
}

// Asset returns the font's id, if it is given by one.
func (f Font) Asset() id.Asset {
	if strings.HasPrefix(string(f), id.Asset("").Kind()+"_") {
		return id.Asset(f)
	}
	return ""
}
