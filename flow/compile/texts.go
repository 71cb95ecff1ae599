package compile

import (
	"fmt"
	"slices"

	"caskfilm/export/batch"
	"caskfilm/flow/evaluate"
	"caskfilm/flow/model"
	"caskfilm/flow/motion"
	"caskfilm/internal/fault"
	"caskfilm/media/mediatime"
)

// checkTexts warns of words that will not show as they were meant to, and fails if any cannot be set.
// Nobody has looked at those that come from a sheet.
func checkTexts(scene *evaluate.Scene, span mediatime.Range) (warnings []string, err error) {
	var unfilled []string
	var missing []rune
	for _, node := range needsOf(scene, span).lettered {
		for _, column := range batch.Columns(node.Texts()...) {
			if name := "{{" + string(column) + "}}"; scene.Filled(name) == name {
				unfilled = append(unfilled, name)
			}
		}
		for _, at := range wordingTimes(node, scene.AnimationOf(node.ID), span) {
			located := scene.Locate(node.ID, at)
			if text := located.Text; text != nil && text.Err != nil {
				return nil, fmt.Errorf("%s: %w", node.Label(), text.Err)
			}
			missing = append(missing, scene.MissingGlyphs(located)...)
		}
	}
	if unfilled != nil {
		slices.Sort(unfilled)
		names := fault.List(slices.Compact(unfilled), 10, func(name string) string { return name })
		warnings = append(warnings, fmt.Sprintf("The film shows %s as typed; give a sheet as data, or node_set the text.", names))
	}
	if missing != nil {
		slices.Sort(missing)
		warnings = append(warnings, fmt.Sprintf("No font on this machine has %+.20q, so boxes show in their place; "+
			"install or library_import a font that does.", string(slices.Compact(missing))))
	}
	return warnings, nil
}

// wordingTimes has a time for each wording that a node has in a span.
func wordingTimes(node *model.Node, animation *motion.Animation, span mediatime.Range) []mediatime.Ticks {
	shown := span.Intersect(animation.Shows())
	times := []mediatime.Ticks{shown.Start}
	for _, key := range slices.Concat(node.Tracks["text"], node.Tracks["code"], node.Tracks["data"]) {
		if at := key.Time + animation.Delay(); shown.Contains(at) {
			times = append(times, at)
		}
	}
	return times
}
