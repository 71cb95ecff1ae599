package svg

import (
	"maps"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"caskfilm/media/svg/dom"
)

// rule is one selector of a style sheet, with what it declares.
type rule struct {
	selector     cascadia.Sel
	text         string
	declarations []dom.Declaration
}

// cascade gives each element its declarations: its attributes, then rules by their specificity, its style, and all that are important.
func (r reader) cascade() {
	var rules []rule
	for _, e := range r.All {
		if e.Name == "style" && appliesOnScreen(e.Attributes["media"]) {
			rules = append(rules, r.parseSheet(e.Characters())...)
		}
		if slices.Contains([]string{"animate", "animateTransform", "animateMotion", "animateColor", "set", "script"}, e.Name) {
			r.omit(Motion, "<%s>; the drawing is as it is at rest", e.Name)
		}
		for _, name := range slices.Sorted(maps.Keys(e.Attributes)) {
			if properties[name] != nil && name != "marker" && name != "font" && name != "background" {
				e.Declarations = append(e.Declarations, dom.Declaration{Name: name, Value: e.Attributes[name]})
			}
		}
	}
	if r.LinksSheet {
		r.omit(Linked, "a style sheet in another file")
	}
	slices.SortStableFunc(rules, func(a, b rule) int {
		first, second := a.selector.Specificity(), b.selector.Specificity()
		return slices.Compare(first[:], second[:])
	})
	r.applyRules(rules)
	for _, e := range r.All {
		if inline := e.Attributes["style"]; inline != "" {
			e.Declarations = append(e.Declarations, parseDeclarations(css.NewParser(parse.NewInputString(inline), true))...)
		}
		slices.SortStableFunc(e.Declarations, func(a, b dom.Declaration) int { return a.Rank() - b.Rank() })
		for _, d := range e.Declarations {
			if slices.Contains(undrawable, d.Name) && d.Value != "none" && d.Value != "normal" {
				r.omit(Undrawn, "%s: %.60s", d.Name, d.Value)
			}
			if slices.Contains(geometry[e.Name], d.Name) {
				e.Attributes[d.Name] = strings.Trim(strings.TrimPrefix(d.Value, "path("), `"')`)
			}
		}
	}
}

var (
	// geometry has the attributes of each shape that CSS may set.
	geometry = map[string][]string{
		"rect": {"x", "y", "width", "height", "rx", "ry"}, "image": {"x", "y", "width", "height"},
		"circle": {"cx", "cy", "r"}, "ellipse": {"cx", "cy", "rx", "ry"}, "path": {"d"},
	}
	// undrawable are properties that change a picture, and are not read.
	undrawable = []string{"text-shadow", "font-variant", "mask-image", "backdrop-filter", "offset-path", "rotate", "scale", "translate"}
)

// appliesOnScreen takes a query with no conditions but for a light scheme, as a picture has no window to ask about.
func appliesOnScreen(media string) bool {
	return slices.Contains([]string{"", "all", "screen", "onlyscreen", "(prefers-color-scheme:light)"}, strings.ReplaceAll(media, " ", ""))
}

func (r reader) parseSheet(sheet string) (rules []rule) {
	parser := css.NewParser(parse.NewInputString(sheet), false)
	// applies has a flag for each @ block that is open.
	var applies []bool
	for range len(sheet) {
		grammar, _, data := parser.Next()
		switch grammar {
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return rules
			}
		case css.AtRuleGrammar, css.BeginAtRuleGrammar:
			name, condition := string(data), joinTokens(parser.Values())
			r.omitAtRule(name, condition)
			if grammar == css.BeginAtRuleGrammar {
				holds := name == "@layer" || name == "@supports" && !strings.HasPrefix(condition, "not") ||
					name == "@media" && appliesOnScreen(condition)
				applies = append(applies, holds && (len(applies) == 0 || applies[len(applies)-1]))
			}
		case css.EndAtRuleGrammar:
			applies = applies[:max(len(applies)-1, 0)]
		case css.BeginRulesetGrammar:
			selectors := joinTokens(parser.Values())
			declarations := parseDeclarations(parser)
			if len(applies) == 0 || applies[len(applies)-1] {
				rules = append(rules, r.rulesOf(selectors, declarations)...)
			}
		}
	}
	return rules
}

func (r reader) omitAtRule(name, condition string) {
	switch {
	case name == "@import" && strings.Contains(condition, "font"):
		r.omit(Font, "the web fonts that it imports")
	case name == "@import":
		r.omit(Linked, "a style sheet in another file")
	case name == "@font-face":
		r.omit(Font, "the fonts of its @font-face rules")
	case strings.HasSuffix(name, "keyframes"):
		r.omit(Motion, "CSS animation; the drawing is as it is at rest")
	case name == "@media" && (strings.Contains(condition, "width") || strings.Contains(condition, "height")):
		r.omit(Undrawn, "the rules under @media %.60s", condition)
	}
}

func (r reader) rulesOf(selectors string, declarations []dom.Declaration) (rules []rule) {
	const maxBrackets = 100 // the selector's parser goes down a level for each
	if strings.Count(selectors, "(") <= maxBrackets {
		if group, err := cascadia.ParseGroupWithPseudoElements(selectors); err == nil {
			for _, selector := range group {
				if selector.PseudoElement() == "" {
					rules = append(rules, rule{selector: selector, text: selector.String(), declarations: declarations})
				}
			}
			return rules
		}
	}
	r.omit(Undrawn, "the style rule for %.60q", selectors)
	return nil
}

// parseDeclarations reads to the end of a block.
func parseDeclarations(parser *css.Parser) (declarations []dom.Declaration) {
	for nested, offset := 0, -1; nested >= 0; offset = parser.Offset() {
		switch grammar, _, data := parser.Next(); grammar {
		case css.ErrorGrammar:
			if !parser.HasParseError() || parser.Offset() == offset {
				return declarations
			}
		case css.BeginRulesetGrammar:
			nested++
		case css.EndRulesetGrammar:
			nested--
		case css.DeclarationGrammar, css.CustomPropertyGrammar:
			value, important := strings.CutSuffix(joinTokens(parser.Values()), "!important")
			if nested == 0 {
				declaration := dom.Declaration{Name: string(data), Value: strings.TrimSpace(value), Important: important}
				declarations = append(declarations, declaration)
			}
		}
	}
	return declarations
}

func joinTokens(tokens []css.Token) string {
	var text strings.Builder
	for _, token := range tokens {
		text.Write(token.Data)
	}
	return strings.TrimSpace(text.String())
}
