package transcripts

import (
	"slices"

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

// Occurrence is when the timeline plays a phrase, or what is left of it.
type Occurrence struct {
	Clip id.Clip      `json:"clip_id"`
	At   edit.Seconds `json:"at"`
	End  edit.Seconds `json:"end"`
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
	reader, places := v.Reader(), map[id.Word][]int{}
	spoken := reader.Speech(subject.Timeline.ID)
	for i, word := range spoken {
		if len(places[word.ID]) < maxOccurrences {
			places[word.ID] = append(places[word.ID], i)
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
				Occurrences: occurrencesOf(words[at[0]:at[1]], spoken, places[first.ID]),
			})
		}
	}
	found.Hits, found.Paging = session.PageOf(hits, page, lists.Identity)
	return found, nil
}

// occurrencesOf follows a phrase through a timeline's speech, from each place that has its first word.
func occurrencesOf(phrase []captions.WordRef, spoken []captions.TimelineWord, starts []int) (found []Occurrence) {
	for _, start := range starts {
		end, rest := spoken[start].Span.End, phrase[1:]
		for _, word := range spoken[start+1:] {
			at := slices.IndexFunc(rest, func(ref captions.WordRef) bool { return ref.ID == word.ID })
			if at < 0 {
				break
			}
			end, rest = word.Span.End, rest[at+1:]
		}
		found = append(found, Occurrence{Clip: spoken[start].Clip, At: edit.ToMillis(spoken[start].Span.Start), End: edit.ToMillis(end)})
	}
	return found
}
