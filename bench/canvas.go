package main

import (
	"fmt"
	"time"

	"caskfilm/mcp/client"
)

// canvas has a fifth of its cards in ten boards, and the rest loose.
func (b bench) canvas() {
	const cards, boards, perBoard, repeats = 5000, 10, 100, 101
	a := b.newAgent()
	defer a.close()
	a.do("project_create", client.Args{"name": "Plans"})
	for board := range boards {
		a.do("board_create", client.Args{"name": fmt.Sprint("Act ", board+1), "columns": 10, "slots": perBoard})
	}
	for i := range cards {
		card := client.Args{"kind": "prompt", "text": "A harbour at dawn, wide, as the camera rises slowly over the boats"}
		if i < boards*perBoard {
			card["board_id"] = fmt.Sprint("board_", 1+i/perBoard)
		}
		a.do("card_create", card)
	}
	measure := func(work string, repeats int, target time.Duration, call func(i int)) {
		var times []time.Duration
		for i := range repeats {
			times = append(times, timed(func() { call(i) }))
		}
		row(work, formatDuration(median(times)), "", verdict(median(times) < target, "under "+formatDuration(target)))
	}
	measure("Changing one of 5,000 cards", repeats, 10*time.Millisecond, func(i int) {
		a.do("card_set", client.Args{"card_id": fmt.Sprint("card_", 1+49*i), "text": "A boat leaves"})
	})
	measure("Reordering a board among them", repeats, 10*time.Millisecond, func(i int) {
		a.do("board_slot_card", client.Args{"board_id": "board_1", "card_id": fmt.Sprint("card_", 1+i%perBoard), "slot": perBoard})
	})
	measure("Adding one in free space", repeats, 10*time.Millisecond, func(int) { a.do("card_create", client.Args{"kind": "note"}) })
	var all []string
	for i := range cards {
		all = append(all, fmt.Sprint("card_", i+1))
	}
	measure("Arranging all 5,000", 11, 200*time.Millisecond, func(i int) {
		a.do("canvas_arrange", client.Args{"card_ids": all, "layout": []string{"grid", "pack"}[i%2], "gap": 20 + i})
	})
}
