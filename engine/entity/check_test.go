package entity

import (
	"fmt"
	"testing"

	"caskfilm/media/mediatime"
)

type lampID string

func (lampID) Kind() string { return "lamp" }

type lamp struct {
	Name   string           `json:"name" max:"5"`
	Delay  *mediatime.Ticks `json:"delay" min:"0.5" max:"3"`
	Size   [2]float64       `json:"size" min:"0" max:"9"`
	Bulbs  []bulb           `json:"bulbs" max:"2"`
	Spares map[string]bulb  `json:"spares"`
	Gain   float64          `json:"gain" max:"1" check:"input"`
	Beside []lampID         `json:"beside" ref:"true"`
	CopyOf lampID           `json:"copy_of"`
	Shade  *lamp            `json:"shade"`
}

type bulb struct {
	Watts uint8 `json:"watts" min:"5" max:"150"`
}

// checkEdit stores one lamp unchecked, and then edits it into another.
func checkEdit(stored, edited lamp) string {
	table := NewTable[lampID, lamp]()
	table.Put("lamp_1", stored)
	draft := table.Draft()
	draft.Put("lamp_1", edited)
	return fmt.Sprint(draft.CheckTouched([]Collection{draft}))
}

func TestAnEditIsHeldToTheTags(t *testing.T) {
	for want, edited := range map[string]lamp{
		"<nil>": {
			Name: "日本語です", Delay: new(3 * mediatime.Second), Bulbs: []bulb{{}, {5}},
			Gain: 2, Beside: []lampID{"", "lamp_1"}, CopyOf: "lamp_9",
		},

		"lamp_1: name has 6 characters; the limit is 5":            {Shade: &lamp{Name: "sixsix"}},
		"lamp_1: delay is 0; it must be from 0.5 to 3":             {Delay: new(mediatime.Ticks)},
		"lamp_1: size is 10; it must be from 0 to 9":               {Size: [2]float64{1, 10}},
		"lamp_1: bulbs has 3 items; the limit is 2":                {Bulbs: make([]bulb, 3)},
		"lamp_1: watts is 4; it must be from 5 to 150":             {Bulbs: []bulb{{5}, {4}}},
		"lamp_1: watts is 151; it must be from 5 to 150":           {Spares: map[string]bulb{"red": {151}}},
		`lamp_1: there is no lamp "lamp_2"; the nearest is lamp_1`: {Beside: []lampID{"lamp_1", "lamp_2"}},
	} {
		if got := checkEdit(lamp{}, edited); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyANewViolationIsRefused(t *testing.T) {
	stored := lamp{Bulbs: []bulb{{200}}, Beside: []lampID{"lamp_7"}}
	for want, edited := range map[string]lamp{
		"<nil>": {Name: "other", Bulbs: []bulb{{60}, {180}}, Beside: []lampID{"lamp_7"}},

		"lamp_1: watts is 180; it must be from 5 to 150":           {Bulbs: []bulb{{200}, {180}}},
		`lamp_1: there is no lamp "lamp_8"; the nearest is lamp_1`: {Beside: []lampID{"lamp_8"}},
	} {
		if got := checkEdit(stored, edited); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCheckReferencesLeavesRangesAlone(t *testing.T) {
	collections := []Collection{NewTable[lampID, lamp]()}
	got := fmt.Sprint(CheckReferences(lamp{Name: "too long", Beside: []lampID{"lamp_1"}}, collections))
	if want := `there is no lamp "lamp_1", nor any other lamp`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
