package checks

import (
	"fmt"
	"slices"

	common "caskfilm/common/checks"
	"caskfilm/export/batch"
	"caskfilm/flow/checks/remedies"
	"caskfilm/flow/compile"
	"caskfilm/flow/evaluate"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
)

// checkCharacters looks at a text each time that it has been set anew, and reports each kind of lack once.
func (s *shot) checkCharacters(who *subject, n *evaluate.Node) {
	isMissing := func(font id.Asset) bool { return s.presenceOf(font) == library.Missing }
	if err := n.Text.Err; err != nil && !slices.ContainsFunc(n.Model.Assets(), isMissing) {
		s.reportOnce(who, "missing_font", Error, fmt.Sprintf("%s cannot be set in its font, so an export is refused: %v.", label(n), err),
			remedies.Advise("library_import", "the font's file").Or("node_set a font from font_list"))
	}
	s.checkGlyphs(who, n, n.Text.Missing)
	if names := batch.Columns(n.Properties.Words()); len(names) > 0 {
		list := fault.List(names, 5, func(name batch.Column) string { return "{{" + string(name) + "}}" })
		s.reportOnce(who, "unfilled_name", Note, fmt.Sprintf("%s shows %s as typed, unless a sheet fills it.", n.Model.Label(), list),
			remedies.Advise("export_start", "with a sheet as data").Or("node_set the text"))
	}
}

func (s *shot) checkGlyphs(who *subject, n *evaluate.Node, missing []rune) {
	if len(missing) > 0 {
		message := fmt.Sprintf("No font on this machine has %+.20q, so %s shows boxes.", string(missing), label(n))
		s.reportOnce(who, "missing_glyphs", Error, message,
			remedies.Advise("library_import", "a font that has them, and node_set it as the font").Or("node_set other text"))
	}
}

func (s *shot) reportOnce(who *subject, kind common.Kind, severity Severity, message string, remedy remedies.Remedy) {
	if !slices.Contains(who.lacks, kind) {
		who.lacks = append(who.lacks, kind)
		f := Finding{Kind: kind, Severity: severity, Node: who.first.Model.ID, Message: message, Remedy: remedy}
		s.report(f, mediatime.Range{Start: s.Start, End: who.span.End})
	}
}

// presenceOf looks for each file once.
func (c *checker) presenceOf(name id.Asset) library.Presence {
	presence, known := c.files[name]
	if !known {
		asset, _ := c.scene.State.Assets.Get(name)
		_, presence = asset.Find(c.view.Dir)
		c.files[name] = presence
	}
	return presence
}

// checkFiles finds the pictures, fonts and sounds in use that are gone or are no longer what was imported.
func (c *checker) checkFiles() {
	reported := map[id.Asset]bool{}
	check := func(name id.Asset, user id.Node, span mediatime.Range) {
		if reported[name] || c.presenceOf(name) == library.Present {
			return
		}
		reported[name] = true
		asset, _ := c.scene.State.Assets.Get(name)
		f := Finding{Kind: "offline_media", Severity: Error, Node: user, Asset: name}
		f.Message = fmt.Sprintf("%s is missing, so an export is refused.", asset.Path)
		f.Remedy = remedies.Advise("library_import", "it from where it is now, with replace %s", name)
		if c.presenceOf(name) == library.Changed {
			f.Kind, f.Severity = "changed_media", Note
			f.Message = fmt.Sprintf("%s has changed since it was imported, and its new contents will be used.", asset.Path)
		}
		c.report(f, span)
	}
	for _, s := range c.subjects {
		if s.span.Empty() || s.hiddenByHand() && !c.scene.IsMask(s.first.Model.ID) {
			continue
		}
		for _, name := range s.first.Model.Assets() {
			check(name, s.first.Model.ID, s.span)
		}
	}
	for _, name := range compile.SoundAssets(c.scene.State, c.film) {
		check(name, "", c.film)
	}
}
