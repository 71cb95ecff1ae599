package flow_test

import (
	"fmt"
	"testing"

	"caskfilm/e2e/flowtest"
)

// BenchmarkCheck checks films of scenes that each have a title and a grid of cards, under a camera that never stops.
func BenchmarkCheck(b *testing.B) {
	for _, film := range []struct{ seconds, scenes, cards int }{{30, 6, 10}, {30, 1, 66}, {30, 1, 1666}, {600, 120, 13}, {600, 1, 1666}} {
		b.Run(fmt.Sprintf("%ds,%dscenes,%dnodes", film.seconds, film.scenes, film.scenes*(3*film.cards+3)), func(b *testing.B) {
			e := flowtest.Closed(b)
			e.Start(args{"width": 1920, "height": 1080, "fps": 30, "duration": film.seconds})
			length, size := film.seconds/film.scenes, max(280/film.cards, 4)
			runScript(e, fmt.Sprintf(`
				composition_set_background {"fill": "linear-gradient(135deg, #1e1b4b, #0b0d17)"}
				node_add_container {"name": "scene", "place": "centre", "layout": "column", "gap": 40, "end": %[1]d}
				node_add_text {"name": "title", "parent_id": "scene", "text": "All that it does"}
				animation_apply_to_text {"node_id": "title", "preset": "rise_in", "by": "letter", "at": 0}
				node_add_container {"name": "grid", "parent_id": "scene", "layout": "grid", "gap": %[2]d}
				node_add_container {"name": "card", "parent_id": "grid", "layout": "row", "padding": %[2]d, "fill": "surface", "shadow_blur": 20}
				node_add_icon {"parent_id": "card", "icon": "zap", "size": %[2]d}
				node_add_text {"parent_id": "card", "text": "Very fast", "font_size": %[2]d}
				animation_stagger {"node_id": "grid", "preset": "rise_in", "at": 0.3, "total": 2}
				keyframe_set {"node_id": "camera", "property": "zoom", "keys": [{"time": 0, "value": 1}, {"time": %[3]d, "value": 1.1}]}`,
				length, size, film.seconds))
			const card = "node_4" // its copies have its name too
			for left := film.cards - 1; left > 0; left -= 200 {
				e.JSON("node_duplicate", args{"node_id": card, "count": min(left, 200)})
			}
			if film.scenes > 1 {
				e.JSON("node_duplicate", args{"node_id": "scene", "count": film.scenes - 1, "offset_time": length})
			}
			findings := 0
			for b.Loop() {
				findings = check(e, nil).Total
			}
			b.ReportMetric(float64(findings), "findings")
		})
	}
}
