package main

import (
	"fmt"
	"log"

	"caskfilm/mcp/client"
	"caskfilm/media/mediatime"
)

// slowMotion times films at half speed, in which every other frame is made.
func (b bench) slowMotion() {
	for _, sampling := range []mediatime.Sampling{mediatime.Blend, mediatime.Flow} {
		name := fmt.Sprint("slow/", sampling)
		if !wanted(name) {
			continue
		}
		log.Println(name)
		c := everydayFilm{device: camera, frame: wide, unmarked: true}.cut()
		cost := b.costOf(c, func(a agent) {
			for _, clip := range bothClips {
				a.do("clip_set_speed", client.Args{"clip_id": clip, "speed": 0.5, "frames": sampling, "ripple": true})
			}
			a.do("range_extract", client.Args{"start": frameTime(c.frames()), "end": frameTime(2 * c.frames())})
		})
		floor := fmt.Sprintf("floor %s (%.2f× its time)", formatDuration(cost.floor), ratio(cost.ours, cost.floor))
		row(fmt.Sprintf("Half speed, `%s`", sampling), formatDuration(cost.ours)+" of CPU", floor, "")
	}
}
