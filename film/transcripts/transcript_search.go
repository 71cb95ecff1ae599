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

// HitList is a page of hits.
type HitList struct {
	Hits []Hit `json:"hits"`
	session.Paging
}

// Search finds a phrase in one asset's words, or in all.
func Search(c edit.Call, phrase string, only id.Asset, on edit.TimelineArg, page session.Page) (found HitList, err error) {
	const context, maxOccurrences = 6, 20
	subject, err := c.Subject(on.TimelineID)
	if err != nil {
		return found, err
	}
	v := edit.ViewOfSubject(subject)
	if (speech.Token{Text: phrase}).Plain() == "" {
		return found, fault.Invalid("query has no letters or digits to look for")
	}
	searched, err := transcribedAssets(v, only)
	if err != nil {
		return found, err
	}
	var hits []Hit
	reader, occurrences := v.Reader(), map[id.Word][]Occurrence{}
	for _, spoken := range reader.Speech(subject.Timeline.ID) {
		if len(occurrences[spoken.ID]) < maxOccurrences {
			occurrences[spoken.ID] = append(occurrences[spoken.ID], Occurrence{Clip: spoken.Clip, At: edit.ToMillis(spoken.Span.Start)})
		}
	}
	for _, asset := range searched {
		words := reader.Words(asset)
		for _, at := range captions.Find(words, phrase) {
			first, last := words[at[0]], words[at[1]-1]
			hits = append(hits, Hit{
				Asset:       asset,
				From:        first.ID,
				To:          last.ID,
				Span:        assets.Span{In: edit.ToMillis(first.Start), Out: edit.ToMillis(last.End)},
				Line:        first.Line.ID,
				Context:     speech.Join(words[max(at[0]-context, 0):min(at[1]+context, len(words))]),
				Occurrences: occurrences[first.ID],
			})
		}
	}
	found.Hits, found.Paging = session.PageOf(hits, page, lists.Identity)
	return found, nil
}
