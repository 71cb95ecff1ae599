package checks

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/checks/shapes"
	"caskfilm/flow/property"
	"caskfilm/media/raster"
	"caskfilm/media/typeset"
)

// checkBox finds text that is too much for its own width or height.
func (s *shot) checkBox(seen *sighting) {
	n, body := seen.node, seen.letters.body
	body = raster.RectAt(body.Min.Add(n.Text.Origin), body.Size())
	// Capitals stand above a tight line, and that is no overflow.
	past := min(shapes.Overhang(body, n.Box), n.Text.Size.Sub(n.Box.Size()).MaxSide())
	if past <= 2*overflowTolerance*seen.letters.em && seen.letters.brokenAfter == "" {
		return
	}
	s.observe(conditionKey{subject: seen.subject, kind: "text_overflow"}, past, func() Finding {
		f := Finding{Severity: Warning}
		f.Remedy = remedies.Set(n.Model, remedies.Arguments{"text_fit": property.Shrink}).Or("give it more room")
		box := n.Box.Size()
		if seen.letters.brokenAfter != "" {
			f.Message = fmt.Sprintf("%s has a word too long for its width of %s, which breaks after %q.",
				label(n), pixels(box.X), seen.letters.brokenAfter)
		} else {
			f.Message = fmt.Sprintf("%s takes %.0f x %.0f px, and overflows its box of %.0f x %.0f.",
				label(n), n.Text.Size.X, n.Text.Size.Y, box.X, box.Y)
		}
		return f
	})
}

// checkTruncation notes words that gave way to an ellipsis, except in an interface, where that is usual.
func (s *shot) checkTruncation(seen *sighting) {
	if n := seen.node; n.Text.Truncated && !seen.scenery {
		s.observe(conditionKey{subject: seen.subject, kind: "text_truncated"}, 0, func() Finding {
			return Finding{
				Severity: Note, Message: fmt.Sprintf("%s does not fit, and ends in an ellipsis.", label(n)),
				Remedy: remedies.Set(n.Model, remedies.Arguments{"text_fit": property.Shrink}).Or("give it more room or max_lines"),
			}
		})
	}
}

// brokenAfter returns the first part of a word that a line ends in the middle of, in a script that does not allow that.
func brokenAfter(block *typeset.Block) string {
	spaced := func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Digit) }
	for i := 1; i < len(block.Glyphs); i++ {
		before, after := block.Glyphs[i-1], block.Glyphs[i]
		if before.Line == after.Line || before.Word != after.Word {
			continue
		}
		line := block.Lines[before.Line].Text
		last, _ := utf8.DecodeLastRuneInString(line)
		next, _ := utf8.DecodeRuneInString(block.Lines[after.Line].Text)
		if spaced(last) && spaced(next) {
			return line[strings.LastIndexByte(line, ' ')+1:]
		}
	}
	return ""
}
