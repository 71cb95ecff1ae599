package film

import "caskfilm/film/generate"

var takeTools = []tool{
	commit(spec{
		Name: "generation_pick_take", Title: "Choose a card's take", Profile: all, Flags: idempotent,
		Description: "Chooses a card's picture or its sound; until then its first take is used. Clips made from the card follow and keep their times, " +
			"except that they lengthen under longer speech.",
	}, generate.PickTake),
}
