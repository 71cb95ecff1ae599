package assets

import (
	"cmp"

	"caskfilm/engine/session"
	"caskfilm/flow/icons"
)

// IconList is a page of icons, the best first.
type IconList struct {
	Icons []icons.Match `json:"icons"`
	session.Paging
}

// SearchIcons answers briefly unless it is asked for more.
func SearchIcons(query string, page session.Page) (list IconList) {
	const defaultLimit, tagsShown = 20, 6
	page.Limit = cmp.Or(page.Limit, defaultLimit)
	list.Icons, list.Paging = session.PageOf(icons.Search(query), page, func(match icons.Match) icons.Match {
		match.Tags = match.Tags[:min(len(match.Tags), tagsShown)]
		return match
	})
	return list
}
