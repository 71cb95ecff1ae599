package property

import (
	"caskfilm/flow/code"
	"caskfilm/internal/limit"
)

// Listing is source code, and how it is shown.
type Listing struct {
	Code           code.Change    `name:"code" max:"10000" doc:"The source. Keyframes on it move the tokens that stay, and fade the others."`
	Language       code.Language  `name:"language" keys:"no" doc:"A name, an alias or an extension: python, ts, .rs. Without one it is not coloured."`
	CodeTheme      code.ThemeName `name:"theme" default:"auto" keys:"no" choices:"auto dark light github_dark github_light one_dark dracula monokai nord tokyo_night catppuccin_mocha catppuccin_latte solarized_light" doc:"Its colours. Auto follows the composition's."`
	LineNumbers    bool           `name:"line_numbers" keys:"no" doc:"Shows them."`
	Focus          code.Focus     `name:"focus" default:"none" doc:"Lines such as \"2-4, 7\". The others dim, and long code scrolls to them."`
	Dim            float64        `name:"dim" unit:"fraction" default:"0.3" min:"0" max:"1" doc:"The opacity of lines that are out of focus."`
	TabSize        int            `name:"tab_size" default:"4" min:"1" max:"8" keys:"no" doc:"Columns from one tab stop to the next."`
	CodeFont       Font           `name:"font" default:"mono" keys:"no" doc:"The theme's mono, or a family from font_list."`
	CodeFontSize   float64        `name:"font_size" unit:"px" min:"0" max:"1000" doc:"0 suits the code to the frame. It shrinks if a line would not fit."`
	CodeLineHeight float64        `name:"line_height" unit:"factor" default:"1.55" min:"0.5" max:"10" keys:"no" doc:"Times the font's size."`
	CodePadding    Insets         `name:"padding" unit:"px" min:"0" max:"1e5" doc:"As in CSS. By default it follows the font's size."`
}

var codeCodec = typed[code.Change]{
	of: TextType,
	read: func(p *Property, given Value, theme Theme) (code.Change, error) {
		text, err := readText(p, given, theme)
		if err != nil {
			return code.Change{}, err
		}
		text, err = code.Tidy(text)
		return code.Change{From: text, To: text}, named(p, err)
	},
	write: func(change code.Change) Value {
		if change.Progress < 0.5 {
			return Text(change.From)
		}
		return Text(change.To)
	},
	blend: func(_ *Property, from, to code.Change) func(float64) code.Change {
		return func(progress float64) code.Change {
			return code.Change{From: from.From, To: to.From, Progress: min(max(progress, 0), 1)}
		}
	},
}

var languageCodec = typed[code.Language]{
	of: TextType,
	read: func(p *Property, given Value, theme Theme) (code.Language, error) {
		name, err := readText(p, trimmed(given), theme)
		if err != nil || name == "" {
			return "", err
		}
		return code.FindLanguage(name)
	},
	write: Text[code.Language],
}

var focusCodec = typed[code.Focus]{
	of: LinesType,
	read: func(p *Property, given Value, _ Theme) (code.Focus, error) {
		if err := limit.CheckText(string(p.Name), given.String(), 10*code.MaxLines); err != nil {
			return code.Focus{}, err
		}
		lines, err := code.ParseLines(given.String())
		return code.Focus{From: lines, To: lines}, named(p, err)
	},
	write: func(focus code.Focus) Value {
		if focus.Progress < 0.5 {
			return Text(focus.From.String())
		}
		return Text(focus.To.String())
	},
	blend: func(_ *Property, from, to code.Focus) func(float64) code.Focus {
		return func(progress float64) code.Focus {
			return code.Focus{From: from.From, To: to.From, Progress: min(max(progress, 0), 1)}
		}
	},
}

// CodeThemeOf returns the colours of a theme's name, in a composition that has this theme.
func (t Theme) CodeThemeOf(name code.ThemeName) code.Theme {
	if style, found := name.Style(); found {
		return style
	}
	if preset, err := ThemePreset(name).Theme(); err == nil { // dark or light
		t = preset
	}
	return code.NewTheme(t.Colour("surface"), t.Colour("text"), t.Colour("muted"), t.Accents(nil))
}
