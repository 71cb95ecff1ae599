package editor

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/engine/store"
	"caskfilm/film"
	"caskfilm/internal/id"
)

// Report says what changed, so that an agent can go on without reading again.
type Report struct {
	Revision store.Revision `json:"revision"`
	// ID is the thing that was made, and IDs the things when several could be.
	ID  string   `json:"id,omitempty"`
	IDs []string `json:"ids,omitempty"`

	Added   []json.RawMessage `json:"added,omitempty"`
	Changed []json.RawMessage `json:"changed,omitempty"`
	Removed []string          `json:"removed,omitempty"`
	Shifted []Shift           `json:"shifted,omitempty"`
	// Cuts are the ranges that were taken out, where the call chose them.
	Cuts []Gap `json:"removed_ranges,omitempty"`
	// NotListed counts the changes that did not fit in the answer.
	NotListed int  `json:"not_listed,omitempty"`
	Unchanged bool `json:"unchanged,omitempty"`
	// Held means that a job's output is waiting for the lease, and is not in the project yet.
	Held bool `json:"held,omitempty"`
	// Duration is the film's length after a change to its clips.
	Duration *Seconds `json:"duration,omitempty"`

	Notes    []string `json:"notes,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// Shift is a ripple as one line: some clips in a row, from the first on, all moved by the same time.
type Shift struct {
	Track string  `json:"track"`
	First id.Clip `json:"first"`
	Clips int     `json:"clips"`
	From  Seconds `json:"from"`
	By    Seconds `json:"by"`
}

// show returns an entity in the shape that reads use. A kind with no case here is shown as it is stored.
func (v view) show(row entity.Row) any {
	switch row.Kind {
	case id.Clip("").Kind():
		clip, _ := v.Cut.Clip(id.Clip(row.ID))
		if v.Cut.Timelines.Len() > 1 {
			return Use{v.showClip(clip), v.Cut.TimelineOf(clip.Track).ID}
		}
		return v.showClip(clip)
	case id.Track("").Kind():
		track, _ := v.Cut.Tracks.Get(id.Track(row.ID))
		return v.showTrack(track)
	case id.Marker("").Kind():
		marker, _ := v.Cut.FindMarker(id.Marker(row.ID))
		return showMarker(marker)
	case id.Transcript("").Kind():
		transcript, _ := v.Captions.Transcripts.Get(id.Transcript(row.ID))
		return summarizeTranscript(transcript, v.Captions.LinesOf(transcript.Asset))
	case id.Line("").Kind():
		line, _ := v.Captions.Lines.Get(id.Line(row.ID))
		return showLine(line).withoutWords()
	case id.Captions("").Kind():
		track, _ := v.Captions.Tracks.Get(id.Captions(row.ID))
		return showCaptions(track)
	case id.Cue("").Kind():
		cue, _ := v.Captions.Cues.Get(id.Cue(row.ID))
		cue = v.Captions.CuesOn(cue.Track).Find(cue.ID)
		return Cue{ID: cue.ID, Writing: Writing{Seconds(cue.Start), Seconds(cue.Span().End), cue.Text, cue.Top}}
	case id.Timeline("").Kind():
		subject, _ := v.subject(id.Timeline(row.ID))
		return summarize(subject)
	case id.Asset("").Kind():
		asset, _ := v.Assets.Get(id.Asset(row.ID))
		return v.showAsset(asset)
	case id.Card("").Kind():
		card, _ := v.Canvas.Cards.Get(id.Card(row.ID))
		return v.showCard(card)
	case id.Scene("").Kind():
		scene, _ := v.Sets.Scenes.Get(id.Scene(row.ID))
		return v.showScene(scene)
	case id.Prop("").Kind():
		prop, _ := v.Sets.Props.Get(id.Prop(row.ID))
		return showProp(prop)
	case id.Shot("").Kind():
		shot, _ := v.Sets.Shots.Get(id.Shot(row.ID))
		return showSceneShot(shot)
	case id.Board("").Kind():
		board, _ := v.Canvas.Board(id.Board(row.ID))
		return showBoard(board)
	case id.Take("").Kind():
		take, _ := v.Canvas.FindTake(id.Take(row.ID))
		return v.showTake(take)
	}
	return json.RawMessage(row.Body)
}

// Of the numerous kinds an edit can touch thousands, and an answer lists only the first few.
var numerous = []string{id.Marker("").Kind(), id.Line("").Kind(), id.Cue("").Kind(), id.Card("").Kind(), id.Prop("").Kind()}

const mostNumerous = 8

// describe fills in a report from the difference between two states.
func (r *Report) describe(outcome film.Outcome, dir string) {
	before, after := view{State: outcome.Before, dir: dir}, view{State: outcome.After, dir: dir}
	r.Revision, r.Unchanged = after.Revision, len(outcome.Changes) == 0
	room := budget(answerBytes)
	if more := len(r.IDs) - mostIDs; more > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Only the first %d ids are given; there are %d more, ending with %s.", mostIDs, more, r.IDs[len(r.IDs)-1]))
		r.IDs = r.IDs[:mostIDs]
	}
	room.admits(r.IDs)
	room.admits(r.Cuts)
	list := func(into *[]json.RawMessage, row entity.Row) {
		if room < 0 {
			r.NotListed++
		} else if encoded, _ := json.Marshal(after.show(row)); r.fits(&room, json.RawMessage(encoded)) {
			*into = append(*into, encoded)
		}
	}
	for _, shift := range after.Cut.ShiftsSince(before.Cut) {
		track, _ := after.Cut.Tracks.Get(shift.Track)
		line := Shift{track.Name, shift.First, shift.Clips, Seconds(shift.From), Seconds(shift.By)}
		if shift.Clips == 1 {
			list(&r.Changed, entity.Row{Kind: shift.First.Kind(), ID: string(shift.First)})
		} else if r.fits(&room, line) {
			r.Shifted = append(r.Shifted, line)
		}
	}
	listed := map[string]int{}
	for _, change := range outcome.Changes {
		listed[change.Kind]++
		switch few := slices.Contains(numerous, change.Kind); {
		case change.Kind == id.Clip("").Kind() && r.noteClip(before, after, id.Clip(change.ID)):
		case few && listed[change.Kind] > mostNumerous:
			r.NotListed++
		case few && change.Before != nil && change.Body != nil && reflect.DeepEqual(before.show(change.Row), after.show(change.Row)): // only its neighbour has changed
		case change.Before == nil:
			list(&r.Added, change.Row)
		case change.Body != nil:
			list(&r.Changed, change.Row)
		case r.fits(&room, change.ID):
			r.Removed = append(r.Removed, change.ID)
		}
	}
}

func (r *Report) fits(room *budget, value any) bool {
	if *room >= 0 && room.admits(value) {
		return true
	}
	r.NotListed++
	return false
}

// noteClip records the length of the clip's film, and reports whether the clip has at most moved along its track.
func (r *Report) noteClip(before, after view, name id.Clip) (onlyShifted bool) {
	was, existed := before.Cut.Clip(name)
	now, exists := after.Cut.Clip(name)
	if r.Duration == nil {
		film := before.Cut.TimelineOf(was.Track)
		if _, remains := after.Cut.Timelines.Get(film.ID); exists && !remains { // one that was nested counts for the film that it left
			film = after.Cut.TimelineOf(now.Track)
		}
		r.Duration = new(Seconds(after.Cut.Duration(film.ID)))
	}
	return existed && exists && was.SameContent(now.Clip)
}
