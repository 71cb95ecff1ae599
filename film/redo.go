package film

import (
	"encoding/json"

	"caskfilm/engine/entity"
	"caskfilm/internal/id"
	"caskfilm/timeline"
)

// jobResult is the entities that a job made, and what they depend on. An edit that was undone before they came knows nothing of them.
type jobResult struct {
	// created are their own ids, and owners those of the cards and assets that they belong to.
	created, owners map[string]bool
	// changedCards are the cards that now play something else.
	changedCards map[id.Card]bool
}

func jobResultOf(outcome Outcome) jobResult {
	result := jobResult{created: map[string]bool{}, owners: map[string]bool{}, changedCards: map[id.Card]bool{}}
	before, after := outcome.Before, outcome.After
	for _, change := range outcome.Changes {
		result.created[change.ID] = true
		switch change.Kind {
		case after.Captions.Transcripts.Kind():
			transcript, _ := after.Captions.Transcripts.Get(id.Transcript(change.ID))
			result.owners[string(transcript.Asset)] = true
		case id.Take("").Kind():
			take, _ := after.Canvas.FindTake(id.Take(change.ID))
			card, _ := after.Canvas.Cards.Get(take.Card)
			result.owners[string(card.ID)] = true
			result.changedCards[card.ID] = before.Canvas.ActiveAssets(card, before.Extent) != after.Canvas.ActiveAssets(card, after.Extent)
		}
	}
	return result
}

// conflictsWith reports whether redoing a row would replace the result, orphan it, or bring back a clip that does not play it.
func (result jobResult) conflictsWith(row entity.Row) bool {
	var clip timeline.Clip
	if row.Kind == clip.ID.Kind() && json.Unmarshal(row.Body, &clip) == nil {
		return result.changedCards[clip.CardRef.Card]
	}
	return result.created[row.ID] || row.Body == nil && result.owners[row.ID]
}

func redoConflicts(outcome Outcome) func(entity.Row) bool {
	if result := jobResultOf(outcome); len(result.owners) > 0 {
		return result.conflictsWith
	}
	return nil
}
