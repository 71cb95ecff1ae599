package flow

import "caskfilm/flow/checks"

var checkTools = []tool{
	read(spec{
		Name: "composition_check", Title: "Check the composition for problems", Profile: core,
		Description: "Call this before exporting. It goes through the film for what a viewer would see: text that overflows, collides, is " +
			"covered, or is too small, faint or brief; things outside the safe area or never seen; animation that the end cuts off; missing " +
			"glyphs, fonts and files; enlarged images; videos that run out; jumps; clicks that miss; empty frames. Each finding has its node, " +
			"its time and a `fix`, often as a `tool` and `arguments` to call. `ok` is true if there are at most notes.",
	}, checks.Check),
}
