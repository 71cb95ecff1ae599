package assets

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"caskfilm/canvas"
	"caskfilm/engine/session"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/speech"
)

// Search finds the media that has every word of a query in its name, file name, tags, note, prompt or transcript,
// whatever their case and accents.
// Matches in names and tags come first.
func Search(c edit.Call, query string, page session.Page) (list Listing, err error) {
	v, err := c.View()
	if err != nil {
		return list, err
	}
	words := strings.Fields(foldText(query))
	if len(words) == 0 {
		return list, fault.Invalid("query is empty; give some words, or use library_list to see everything")
	}
	hasAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var best, others []library.Asset
	reader, prompts := v.Reader(), map[id.Asset]string{}
	for _, take := range v.Canvas.TakesWhere(func(take canvas.Take) bool { return take.Prompt != "" }) {
		prompts[take.Asset] = take.Prompt
	}
	for asset := range v.Assets.Values() {
		labels := foldText(strings.Join(append([]string{asset.Name, filepath.Base(asset.Path)}, asset.Tags...), " "))
		if hasAll(labels) {
			best = append(best, asset)
		} else if hasAll(labels + " " + foldText(asset.Note+" "+prompts[asset.ID]+" "+speech.Join(reader.Words(asset.ID)))) {
			others = append(others, asset)
		}
	}
	list.Assets, list.Paging = session.PageOf(append(best, others...), page, func(asset library.Asset) edit.Asset {
		return showWithPresence(v, asset)
	})
	return list, nil
}

// combiningAccents are those of Latin, Greek and Cyrillic. In other scripts the marks make different letters.
var combiningAccents = regexp.MustCompile(`[\x{300}-\x{36f}]`)

// foldText removes case and accents.
func foldText(text string) string {
	return combiningAccents.ReplaceAllString(norm.NFKD.String(cases.Fold().String(text)), "")
}
