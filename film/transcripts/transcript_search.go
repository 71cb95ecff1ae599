package transcripts

import (
	"caskfilm/captions"
	"caskfilm/engine/session"
	"caskfilm/film/assets"
	"caskfilm/film/edit"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/internal/lists"
	"caskfilm/media/speech"
)

// Hit is a phrase in a file, and where the timeline plays it.
type Hit struct {
	Asset id.Asset `json:"asset_id"`
	From  id.Word  `json:"from"`
	To    id.Word  `json:"to"`
	assets.Span
	Line        id.Line      `json:"line_id"`
	Context     string       `json:"context"`
	Occurrences []Occurrence `json:"on_timeline,omitempty"`
}

// Occurrence is a time at which a clip plays something.
type Occurrence struct {
	Clip id.Clip      `json:"clip_id"`
	At   edit.Seconds `json:"at"`
}

// HitList is a page of them.
type HitList struct {
	Hits []Hit `json:"hits"`
	session.Paging
}

// Search finds a phrase in one asset's words, or in all.
func Search(c edit.Call, phrase string, only id.Asset, on edit.TimelineArg, page session.Page) (found HitList, err error) {
	const context, mostPlays = 6, 20
	subject, err := c.Subject(on.TimelineID)
	if err != nil {
		return found, err
	}
	v := edit.ViewOfSubject(subject)
	matches, err := transcribedAssets(v, only)
	if (speech.Token{Text: phrase}).Plain() == "" {
		return found, fault.Invalid("query has no letters or digits to look for")
	}
	var hits []Hit
	reader, plays := v.Reader(), map[id.Word][]Occurrence{}
	for _, said := range reader.Speech(subject.Timeline.ID) {
		if len(plays[said.ID]) < mostPlays {
			plays[said.ID] = append(plays[said.ID], Occurrence{said.Clip, edit.ToMillis(said.Span.Start)})
		}
	}
	for _, asset := range matches {
		words := reader.Words(asset)
		for _, at := range captions.Find(words, phrase) {
			first, last := words[at[0]], words[at[1]-1]
			around := speech.Join(words[max(at[0]-context, 0):min(at[1]+context, len(words))])
			hits = append(hits, Hit{Asset: asset, From: first.ID, To: last.ID, Span: assets.Span{In: edit.ToMillis(first.Start), Out: edit.ToMillis(last.End)}, Line: first.Line.ID, Context: around, Occurrences: plays[first.ID]})
		}
	}
	found.Hits, found.Paging = session.PageOf(hits, page, lists.Identity)
	return found, err
}
