package edit

import (
	"encoding/json"
	"reflect"
	"slices"

	"caskfilm/engine/entity"
	"caskfilm/engine/session"
	"caskfilm/film"
	"caskfilm/internal/id"
)

// Report says what changed, so that an agent can go on without reading again.
type Report struct {
	session.Changes
	Shifted []Shift `json:"shifted,omitempty"`
	// Cuts are the ranges that were taken out, where the call chose them.
	Cuts []TimeRange `json:"removed_ranges,omitempty"`
	// Lost are where a thing that was followed could not be seen.
	Lost []LostStretch `json:"lost,omitempty"`
	// Duration is the film's length after a change to its clips.
	Duration *Seconds `json:"duration,omitempty"`
	// Versions are the live versions that changed with their originals. Their changes are not listed.
	Versions []id.Timeline `json:"versions_updated,omitempty"`
	session.Remarks
	session.Pending
	// Brief only counts the clips, tracks and markers, for an edit that copies them all.
	Brief bool `json:"-"`
}

// LostStretch is some source seconds to look at, and what became of a followed thing in them.
type LostStretch struct {
	In  Seconds `json:"in"`
	Out Seconds `json:"out"`
	Why string  `json:"why"`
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
func (v View) show(row entity.Row) any {
	switch row.Kind {
	case id.Clip("").Kind():
		clip, _ := v.Timelines.Clip(id.Clip(row.ID))
		if v.Timelines.All.Len() > 1 {
			return ClipUse{Clip: v.ShowClip(clip), Timeline: v.Timelines.TimelineOf(clip.Track).ID}
		}
		return v.ShowClip(clip)
	case id.Track("").Kind():
		track, _ := v.Timelines.Tracks.Get(id.Track(row.ID))
		return v.ShowTrack(track)
	case id.Marker("").Kind():
		marker, _ := v.Timelines.FindMarker(id.Marker(row.ID))
		return ShowMarker(marker)
	case id.Transcript("").Kind():
		transcript, _ := v.Captions.Transcripts.Get(id.Transcript(row.ID))
		return SummarizeTranscript(transcript, v.Captions.LinesOf(transcript.Asset))
	case id.Line("").Kind():
		line, _ := v.Captions.Lines.Get(id.Line(row.ID))
		return ShowLine(line).WithoutWords()
	case id.Captions("").Kind():
		track, _ := v.Captions.Tracks.Get(id.Captions(row.ID))
		return ShowCaptions(track)
	case id.Cue("").Kind():
		cue, _ := v.Captions.Cues.Get(id.Cue(row.ID))
		cue = v.Captions.CuesOn(cue.Track).Find(cue.ID)
		return Cue{ID: cue.ID, TimedText: TimedText{Start: Seconds(cue.Start), End: Seconds(cue.Span().End), Text: cue.Text, Top: cue.Top}}
	case id.Timeline("").Kind():
		subject, _ := v.Subject(id.Timeline(row.ID))
		return SummarizeTimeline(subject)
	case id.Asset("").Kind():
		asset, _ := v.Assets.Get(id.Asset(row.ID))
		return v.ShowAsset(asset)
	case id.Card("").Kind():
		card, _ := v.Canvas.Cards.Get(id.Card(row.ID))
		return v.ShowCard(card)
	case id.Scene("").Kind():
		scene, _ := v.Scenes.All.Get(id.Scene(row.ID))
		return v.ShowScene(scene)
	case id.Prop("").Kind():
		prop, _ := v.Scenes.Props.Get(id.Prop(row.ID))
		return ShowProp(prop)
	case id.Shot("").Kind():
		shot, _ := v.Scenes.Shots.Get(id.Shot(row.ID))
		return ShowShot(shot)
	case id.Board("").Kind():
		board, _ := v.Canvas.Board(id.Board(row.ID))
		return ShowBoard(board)
	case id.Take("").Kind():
		take, _ := v.Canvas.FindTake(id.Take(row.ID))
		return v.ShowTake(take)
	}
	return json.RawMessage(row.Body)
}

// bulkKinds are those of which an edit can touch thousands. An answer lists only the first few.
var bulkKinds = []string{id.Marker("").Kind(), id.Line("").Kind(), id.Cue("").Kind(), id.Card("").Kind(), id.Prop("").Kind()}

const maxListedOfBulkKind = 8

// Describe reports a change that no edit made, such as an undo.
func Describe(change session.Change[*film.State]) (report Report) {
	report.describe(change.Outcome, change.Dir)
	return report
}

// describe fills in a report from the difference between two states.
func (r *Report) describe(outcome film.Outcome, dir string) {
	before, after := View{State: outcome.Before, Dir: dir}, View{State: outcome.After, Dir: dir}
	list := session.NewListing(outcome, &r.Changes, &r.Remarks)
	list.Room.Spend(r.Cuts)
	outcome.Changes, r.Versions = withoutFollowers(outcome)
	list.Room.Spend(r.Lost)
	for _, shift := range after.Timelines.ShiftsSince(before.Timelines) {
		track, _ := after.Timelines.Tracks.Get(shift.Track)
		if slices.Contains(r.Versions, track.Timeline) {
			continue
		}
		line := Shift{Track: track.Name, First: shift.First, Clips: shift.Clips, From: Seconds(shift.From), By: Seconds(shift.By)}
		if shift.Clips == 1 {
			list.AddTo(&r.Changed, entity.Row{Kind: shift.First.Kind(), ID: string(shift.First)}, after.show)
		} else if list.Fits(line) {
			r.Shifted = append(r.Shifted, line)
		}
	}
	listed := map[string]int{}
	for _, change := range outcome.Changes {
		listed[change.Kind]++
		isBulk := slices.Contains(bulkKinds, change.Kind)
		remains := change.Before != nil && change.Body != nil
		onlyShifted := false
		if change.Kind == id.Clip("").Kind() {
			onlyShifted = r.noteClip(before, after, id.Clip(change.ID))
		}
		switch {
		case onlyShifted:
		case r.Brief && change.Kind != id.Timeline("").Kind() && change.Kind != id.Captions("").Kind():
			r.NotListed++
		case isBulk && listed[change.Kind] > maxListedOfBulkKind:
			r.NotListed++
		case isBulk && remains && reflect.DeepEqual(before.show(change.Row), after.show(change.Row)): // only its neighbour has changed
		default:
			list.Add(change, after.show)
		}
	}
}

// noteClip records the length of the clip's film, and reports whether the clip has at most moved along its track.
func (r *Report) noteClip(before, after View, name id.Clip) (onlyShifted bool) {
	was, existed := before.Timelines.Clip(name)
	now, exists := after.Timelines.Clip(name)
	if r.Duration == nil {
		film := before.Timelines.TimelineOf(was.Track)
		if _, remains := after.Timelines.All.Get(film.ID); exists && !remains { // one that was nested counts for the film that it left
			film = after.Timelines.TimelineOf(now.Track)
		}
		r.Duration = new(Seconds(after.Timelines.Duration(film.ID)))
	}
	return existed && exists && was.SameContent(now.Clip)
}
