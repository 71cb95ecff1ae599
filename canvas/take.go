package canvas

import (
	"slices"

	"caskfilm/engine/jobs"
	"caskfilm/internal/id"
	"caskfilm/internal/money"
)

// Take is one attempt at a card's picture or sound. It is an entity of its own, so that a job's result changes nothing that exists.
type Take struct {
	ID    id.Take  `json:"id"`
	Card  id.Card  `json:"card" ref:"true"`
	Asset id.Asset `json:"asset" ref:"true"`

	// These say how it was generated, if it was.
	Model  string       `json:"model,omitempty"`
	Prompt string       `json:"prompt,omitempty"`
	Seed   *int64       `json:"seed,omitempty" min:"-9.3e18" max:"9.3e18"`
	Cost   money.Amount `json:"cost,omitempty"`
	Job    jobs.ID      `json:"job,omitempty"`
}

// Takes lists a card's, oldest first.
func (s *Set) Takes(card id.Card) []Take {
	if s.takeIndex == nil {
		s.takeIndex = map[id.Card][]Take{}
		for take := range s.takes.Values() {
			s.takeIndex[take.Card] = append(s.takeIndex[take.Card], take)
		}
	}
	return s.takeIndex[card]
}

// FindTake returns the take with an id that a user gave.
func (s *Set) FindTake(name id.Take) (Take, error) { return s.takes.Find(name) }

// TakesWhere lists the takes that pass a test, oldest first.
func (s *Set) TakesWhere(test func(Take) bool) []Take {
	return slices.DeleteFunc(slices.Collect(s.takes.Values()), func(take Take) bool { return !test(take) })
}

// AddTake stores a take. One without an id gets one.
func (s *Set) AddTake(take Take) id.Take {
	if take.ID == "" {
		take.ID = id.Next[id.Take](s.ids)
	}
	s.takes.Put(take.ID, take)
	s.takeIndex = nil
	return take.ID
}

// DeleteTakes removes those that pass a test. A card that had picked one goes back to its first.
func (s *Set) DeleteTakes(test func(Take) bool) {
	for _, take := range s.TakesWhere(test) {
		s.takes.Delete(take.ID)
		s.takeIndex = nil
		card, _ := s.Cards.Get(take.Card)
		for _, pick := range []*id.Take{&card.Picture, &card.Sound} {
			if *pick == take.ID {
				*pick = ""
				s.Cards.Put(card.ID, card)
			}
		}
	}
}
