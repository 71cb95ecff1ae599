package edit

import (
	"slices"

	"caskfilm/canvas"
	"caskfilm/engine/jobs"
	"caskfilm/internal/id"
	"caskfilm/internal/money"
	"caskfilm/internal/naming"
	"caskfilm/media/draw"
	"caskfilm/media/mediatime"
)

// Card is a card where it is seen, with what it plays.
type Card struct {
	ID   id.Card     `json:"id"`
	Kind canvas.Kind `json:"kind"`
	Name string      `json:"name,omitempty"`
	// Text is shortened, except by card_get.
	Text string `json:"text,omitempty"`
	canvas.Frame
	canvas.SlotRef
	Z      int          `json:"z,omitempty"`
	Colour *draw.Colour `json:"colour,omitempty"`

	Picture  id.Asset    `json:"asset_id,omitempty"`
	Sound    id.Asset    `json:"sound_asset_id,omitempty"`
	Shot     id.Shot     `json:"shot_id,omitempty"`
	Timeline id.Timeline `json:"timeline_id,omitempty"`
	In       Seconds     `json:"in,omitempty"`
	// Duration is how long it would last in a cut.
	Duration  Seconds `json:"duration"`
	TakeCount int     `json:"take_count,omitempty"`
	canvas.Sources
}

const maxShownText = 200

// ShowCard describes a card.
func (v View) ShowCard(card canvas.Card) Card {
	clips := v.Assembler().Clips(card)
	picture, sound := clips.Picture, clips.Sound
	shown := Card{
		ID:        card.ID,
		Kind:      card.Kind,
		Name:      card.Name,
		Text:      naming.Truncate(card.Text, maxShownText),
		Frame:     v.Canvas.Placed(card).Frame,
		SlotRef:   v.Canvas.SlotOf(card.ID),
		Z:         card.Z,
		Colour:    card.Colour,
		Picture:   picture.Asset,
		Sound:     sound.Asset,
		Shot:      card.Shot,
		Timeline:  card.Timeline,
		In:        Seconds(card.In),
		Duration:  Seconds(picture.Length),
		TakeCount: len(v.Canvas.Takes(card.ID)),
		Sources:   card.Sources,
	}
	if shown.Picture == "" && sound.Asset == card.Asset { // a card of a sound file answers with the asset_id that it was given
		shown.Picture, shown.Sound = sound.Asset, ""
	}
	return shown
}

// Take is one attempt at a card's picture or sound.
type Take struct {
	ID     id.Take      `json:"id"`
	Card   id.Card      `json:"card_id"`
	Asset  id.Asset     `json:"asset_id"`
	InUse  bool         `json:"in_use,omitempty"`
	Model  string       `json:"model,omitempty"`
	Prompt string       `json:"prompt,omitempty"`
	Seed   *int64       `json:"seed,omitempty"`
	Cost   money.Amount `json:"cost,omitempty"`
	Job    jobs.ID      `json:"job_id,omitempty"`
}

// ShowTake describes a take.
func (v View) ShowTake(take canvas.Take) Take {
	card, _ := v.Canvas.Cards.Get(take.Card)
	active := v.Canvas.ActiveAssets(card, v.Extent)
	inUse := take.Asset == active.Picture || take.Asset == active.Sound
	return Take{
		ID:     take.ID,
		Card:   take.Card,
		Asset:  take.Asset,
		InUse:  inUse,
		Model:  take.Model,
		Prompt: naming.Truncate(take.Prompt, 5*maxShownText),
		Seed:   take.Seed,
		Cost:   take.Cost,
		Job:    take.Job,
	}
}

// Board is a board's region and the order of its cards.
type Board struct {
	ID   id.Board `json:"id"`
	Name string   `json:"name"`
	canvas.Frame
	Columns   int          `json:"columns"`
	Colour    *draw.Colour `json:"colour,omitempty"`
	SlotCount int          `json:"slot_count"`
	// Cards are in slot order. A long board leaves them to board_get.
	Cards []id.Card `json:"card_ids,omitempty"`
}

// ShowBoard describes a board.
func ShowBoard(board canvas.Board) Board {
	const maxListed = 100
	shown := Board{
		ID:        board.ID,
		Name:      board.Name,
		Frame:     board.Frame(),
		Columns:   board.Columns,
		Colour:    board.Colour,
		SlotCount: len(board.Slots),
	}
	if len(board.Slots) <= maxListed {
		shown.Cards = slices.DeleteFunc(slices.Clone(board.Slots), func(card id.Card) bool { return card == "" })
	}
	return shown
}

// Assembler returns what makes clips of cards.
func (v View) Assembler() canvas.Assembler {
	return canvas.Assembler{Canvas: v.Canvas, Timelines: v.Timelines, Media: v.Extent, ShotLength: func(name id.Shot) mediatime.Ticks {
		shot, _ := v.Scenes.Shots.Get(name)
		return shot.End - shot.Start
	}}
}
