package film

import (
	"encoding/json"

	"caskfilm/engine/entity"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// footing is what a job's new entities rest on. An edit that was undone before they came knows nothing of them.
type footing struct {
	// made are their own ids, and owners those of the cards and assets that they belong to.
	made, owners map[string]bool
	// recast are the cards that now play something else.
	recast map[id.Card]bool
}

func footingOf(outcome Outcome) footing {
	f := footing{made: map[string]bool{}, owners: map[string]bool{}, recast: map[id.Card]bool{}}
	before, after := outcome.Before, outcome.After
	for _, change := range outcome.Changes {
		f.made[change.ID] = true
		switch change.Kind {
		case after.Captions.Transcripts.Kind():
			transcript, _ := after.Captions.Transcripts.Get(id.Transcript(change.ID))
			f.owners[string(transcript.Asset)] = true
		case id.Take("").Kind():
			take, _ := after.Canvas.FindTake(id.Take(change.ID))
			card, _ := after.Canvas.Cards.Get(take.Card)
			f.owners[string(card.ID)] = true
			f.recast[card.ID] = before.Canvas.Cast(card, before.Extent) != after.Canvas.Cast(card, after.Extent)
		}
	}
	return f
}

// upsetBy reports whether redoing a row would replace the result, orphan it, or bring back a clip that does not play it.
func (f footing) upsetBy(row entity.Row) bool {
	var clip timeline.Clip
	if row.Kind == clip.ID.Kind() && json.Unmarshal(row.Body, &clip) == nil {
		return f.recast[clip.Tie.Card]
	}
	return f.made[row.ID] || row.Body == nil && f.owners[row.ID]
}

func redoConflicts(outcome Outcome) func(entity.Row) bool {
	if f := footingOf(outcome); len(f.owners) > 0 {
		return f.upsetBy
	}
	return nil
}
