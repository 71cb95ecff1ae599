package code

import (
	"sync"

	"github.com/alecthomas/chroma/v2"

	"caskfilm/media/display"
)

// Role is what a token is, as far as its colour goes.
type Role uint8

const (
	Plain Role = iota
	Comment
	Punctuation
	Keyword
	String
	Number
	Function
	Type
	Tag
	Attribute
	Inserted
	Deleted
	roleCount
)

// typical has the token whose colour in one of chroma's styles stands for each role.
var typical = [roleCount]chroma.TokenType{
	Plain: chroma.Text, Comment: chroma.Comment, Punctuation: chroma.Punctuation, Keyword: chroma.Keyword, String: chroma.LiteralString,
	Number: chroma.LiteralNumber, Function: chroma.NameFunction, Type: chroma.NameClass, Tag: chroma.NameTag,
	Attribute: chroma.NameAttribute, Inserted: chroma.GenericInserted, Deleted: chroma.GenericDeleted,
}

var roles = map[chroma.TokenType]Role{
	chroma.Comment: Comment, chroma.CommentPreprocFile: String, chroma.CommentPreproc: Comment, chroma.GenericPrompt: Comment,
	chroma.Punctuation: Punctuation, chroma.Operator: Punctuation,
	chroma.Keyword: Keyword, chroma.OperatorWord: Keyword, chroma.GenericHeading: Keyword, chroma.GenericSubheading: Keyword,
	chroma.Literal: String, chroma.LiteralStringInterpol: Keyword, chroma.LiteralStringEscape: Number,
	chroma.LiteralNumber: Number, chroma.KeywordConstant: Number, chroma.NameConstant: Number,
	chroma.NameFunction: Function, chroma.NameBuiltin: Function, chroma.NameDecorator: Function,
	chroma.KeywordType: Type, chroma.NameClass: Type, chroma.NameException: Type,
	chroma.NameTag: Tag, chroma.NameAttribute: Attribute, chroma.GenericInserted: Inserted, chroma.GenericDeleted: Deleted,
}

func roleOf(token chroma.TokenType) Role {
	for _, kind := range [...]chroma.TokenType{token, token.SubCategory(), token.Category()} {
		if role, known := roles[kind]; known {
			return role
		}
	}
	return Plain
}

// Theme is a background, and a colour for each role.
type Theme struct {
	Background display.Colour
	Colours    [roleCount]display.Colour
}

// NewTheme makes one of a composition's colours. There must be five accents.
func NewTheme(surface, text, muted display.Colour, accents []display.Colour) Theme {
	inserted, deleted := display.Colour{R: 0.1, G: 0.5, B: 0.22, A: 1}, display.Colour{R: 0.81, G: 0.13, B: 0.18, A: 1}
	if surface.IsDark() {
		inserted, deleted = display.Colour{R: 0.43, G: 0.9, B: 0.56, A: 1}, display.Colour{R: 1, G: 0.48, B: 0.47, A: 1}
	}
	return Theme{Background: surface, Colours: [roleCount]display.Colour{
		Plain: text, Comment: muted.Mix(surface, 0.15), Punctuation: muted.Mix(text, 0.3),
		Keyword: accents[0], Tag: accents[0], Function: accents[1], Attribute: accents[1],
		String: accents[2], Number: accents[3], Type: accents[4], Inserted: inserted, Deleted: deleted,
	}}
}

// ThemeName is auto, dark, light or the name of one of chroma's styles.
type ThemeName string

var loadedThemes sync.Map

// Style returns the theme of that name, if it is one of chroma's.
func (name ThemeName) Style() (theme Theme, found bool) {
	if known, ok := loadedThemes.Load(name); ok {
		return known.(Theme), true
	}
	file, err := archive().Open("styles/" + string(name) + ".xml")
	if err != nil {
		return theme, false
	}
	defer file.Close()
	style := must(chroma.NewXMLStyle(file))
	theme.Background = colourOf(style.Get(chroma.Background).Background)
	for role, token := range typical {
		colour := style.Get(token).Colour
		if !colour.IsSet() { // a light style leaves plain text to the page
			colour = chroma.NewColour(0x1f, 0x23, 0x28)
		}
		theme.Colours[role] = colourOf(colour)
	}
	loadedThemes.Store(name, theme)
	return theme, true
}

func colourOf(c chroma.Colour) display.Colour {
	return display.Colour{R: float32(c.Red()) / 255, G: float32(c.Green()) / 255, B: float32(c.Blue()) / 255, A: 1}
}
