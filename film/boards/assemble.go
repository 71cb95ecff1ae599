package boards

import (
	"cmp"
	"strings"

	"caskfilm/canvas"
	"caskfilm/film/clips"
	"caskfilm/film/edit"
	"caskfilm/film/framing"
	"caskfilm/film/timelines"
	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/library"
	"caskfilm/media/mediatime"
	"caskfilm/timeline"
)

// ToTimelineArgs says which board to make a cut of, and where.
type ToTimelineArgs struct {
	BoardID    id.Board    `json:"board_id"`
	TimelineID id.Timeline `json:"timeline_id,omitempty" doc:"Add to the end of this one."`
	Name       string      `json:"name,omitempty" doc:"Of a new timeline. Default: the board's."`
}

// ToTimeline lays a board's cards on a timeline in slot order.
func ToTimeline(e *edit.Edit, o *framing.Observer, c ToTimelineArgs) error {
	board, err := e.Canvas.FindBoard(c.BoardID)
	if err != nil {
		return err
	}
	cards := e.Canvas.CardsOn(board)
	if len(cards) == 0 {
		return fault.New(fault.NothingToDo, "%s has no cards; board_slot_card puts them in", board.ID)
	}
	name, err := timelineFor(e, c, board)
	if err != nil {
		return err
	}
	slates := 0
	for _, card := range cards {
		if picture := e.Assembler().Clips(card).Picture; picture.Title != nil {
			slates++
		} else {
			adoptFormatOf(e, picture, name)
		}
	}
	if slates > 0 {
		e.Note("%d of the %d cards have no picture yet, and are slates until they get one.", slates, len(cards))
	}
	film, _ := e.Timelines.All.Get(name)
	end := e.Timelines.Duration(name)
	warnings, err := e.Assembler().Append(cards, film)
	if err != nil {
		return err
	}
	e.WarnAll(warnings)
	var added []timeline.Placed
	for _, track := range e.Timelines.TracksOf(name) {
		for _, clip := range e.Timelines.ClipsIn(track.ID, mediatime.Range{Start: end, End: timeline.MaxLength}) {
			if clip.Start >= end && clip.CardRef.Card != "" {
				added = append(added, framing.SetDefaultFit(e, clip))
			}
		}
	}
	o.FrameNew(e, added)
	return nil
}

// timelineFor returns the timeline that is named, or the active one if that is empty, or else a new one of its format.
func timelineFor(e *edit.Edit, c ToTimelineArgs, board canvas.Board) (id.Timeline, error) {
	subject, err := e.Subject(c.TimelineID)
	switch {
	case err != nil:
		return "", err
	case c.TimelineID != "" && c.Name != "":
		return "", fault.Invalid("give timeline_id or name, not both")
	case c.TimelineID != "" || c.Name == "" && subject.Duration() == 0:
		e.Report.ID = string(subject.Timeline.ID)
		return subject.Timeline.ID, nil
	}
	like := subject.Timeline
	name := cmp.Or(strings.TrimSpace(c.Name), board.Name)
	blank := timeline.Timeline{Name: name, Format: like.Format, SizeUnset: like.SizeUnset, RateUnset: like.RateUnset}
	made, err := e.Timelines.AddTimeline(blank)
	timelines.ReportCreated(e, made)
	return made, err
}

// adoptFormatOf lets a card's picture set what is still unset of a timeline's format, as the first video placed does.
func adoptFormatOf(e *edit.Edit, picture timeline.Clip, film id.Timeline) {
	media, err := clips.FindPlayable(e.View, id.Asset(picture.SourceName()))
	if err == nil && (media.Media.Kind == library.Video || media.Nested != "") {
		clips.AdoptFormat(e, film, media)
	}
}
