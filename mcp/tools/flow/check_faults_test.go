package flow_test

// pieceFault is some calls that break a piece in one way.
type pieceFault struct {
	kind, says, script string
	// onlyAdvice is set if the remedy has no arguments.
	onlyAdvice bool
}

var pieceFaults = map[string][]pieceFault{
	"launch": {
		{kind: "text_overflow", says: "past the bottom of",
			script: `node_set {"node_ids": ["detail"], "properties": {"text": "Renders in seconds on any laptop, with no browser and no code at all, at any size"}}`},
		{kind: "text_overflow", says: "past the right of",
			script: `node_add_text {"parent_id": "clear", "absolute": true, "text": "Coming soon", "x": 250, "y": 10, "width": 260, "font_size": 40, "fill": "#000"}`},
		{kind: "text_overflow", says: "of the frame", script: `node_add_text {"text": "Out this spring", "x": 1600, "y": 880, "width": 600}`},
		{kind: "text_overflow", says: "overflows its box",
			script: `node_add_text {"text": "Out this spring, everywhere", "x": 700, "y": 830, "width": 400, "height": 50, "font_size": 48}`},
		{kind: "text_overflow", says: "too long for its width",
			script: `node_add_text {"text": "Unbelievable", "x": 700, "y": 830, "width": 220, "font_size": 48}`},
		{kind: "text_truncated", says: "ellipsis",
			script: `node_set {"node_ids": ["detail"], "properties": {"text": "Renders in seconds anywhere", "max_lines": 1, "text_fit": "ellipsis"}}`},
		{kind: "text_collision", says: "Ship your launch film", script: `node_add_text {"text": "in an afternoon", "x": 700, "y": 260}`},
		{kind: "text_collision", says: "overlap by", script: `node_duplicate {"node_id": "title", "offset_x": 8, "offset_y": 8}`},
		{kind: "text_covered", says: "(sticker) covers",
			script: `node_add_container {"name": "sticker", "shape": "ellipse", "x": 1250, "y": 150, "width": 240, "height": 240, "fill": "crimson", "start": 3}`},
		{kind: "text_covered", says: "100%", script: `node_add_container {"x": 300, "y": 180, "width": 1320, "height": 240, "fill": "navy"}`},
		{kind: "text_too_small", says: "needs 18 px", script: `node_set {"node_ids": ["detail"], "properties": {"scale": 0.4}}`},
		{kind: "text_low_contrast", says: "#dddddd on #ffffff", script: `node_set {"node_ids": ["detail"], "properties": {"fill": "#ddd"}}`},
		{kind: "text_low_contrast", says: "Ship your", script: `node_set {"node_ids": ["title"], "properties": {"fill": "#6d3fd0"}}`},
		{kind: "text_too_brief", says: "needs 0.9", script: `node_set {"node_ids": ["title"], "properties": {"end": 1.4}}`},
		{kind: "outside_safe_area", says: "at the bottom", script: `node_add_text {"text": "example.com", "x": 800, "y": 1035, "font_size": 32, "fixed": true}`},
		{kind: "never_seen", says: "off screen, at", script: `node_add_icon {"icon": "star", "x": 2400, "y": 300, "fixed": true}`},
		{kind: "never_seen", says: "starts at 6", script: `node_add_icon {"icon": "star", "x": 400, "y": 900, "start": 6}`},
		{kind: "never_seen", says: "always transparent", script: `node_set {"node_ids": ["clear"], "properties": {"opacity": 0}}`},
		{kind: "never_seen", says: "it is under", script: `node_add_icon {"icon": "star", "x": 1300, "y": 600, "before": "cards", "start": 3}`},
		{kind: "animation_cut_off", says: "fade_out", script: `animation_apply_preset {"node_ids": ["fast", "clear"], "preset": "fade_out", "at": 4.7, "duration": 1}`},
		{kind: "animation_cut_off", says: "change in rotation",
			script: `keyframe_set {"node_id": "clear", "property": "rotation", "keys": [{"time": 4, "value": 0}, {"time": 7, "value": 10}]}`},
		{kind: "jump", says: "(clear) leaps", onlyAdvice: true,
			script: `keyframe_set {"node_id": "clear", "property": "x", "keys": [{"time": 3, "value": 0}, {"time": 3.02, "value": 100}]}`},
		{kind: "jump", says: "camera leaps", onlyAdvice: true,
			script: `keyframe_set {"node_id": "camera", "property": "zoom", "keys": [{"time": 3, "value": 1}, {"time": 3.03, "value": 1.1}]}`},
		{kind: "click_misses", says: "does not show then", onlyAdvice: true, script: `node_set {"node_ids": ["safe"], "properties": {"end": 3.5}}`},
		{kind: "click_misses", says: "it lands", onlyAdvice: true,
			script: `pointer_perform {"to": "fast", "offset": [0, 240], "arrive": 4.6, "duration": 0.4, "action": "click"}`},
		{kind: "click_misses", says: "is under",
			script: `node_add_container {"x": 720, "y": 440, "width": 480, "height": 400, "fill": "navy", "start": 3.5, "before": "hand"}`},
	},
	"demo": {
		{kind: "click_misses", says: "off screen", onlyAdvice: true, script: `pointer_perform {"to": [2100, 500], "arrive": 8.8, "action": "click"}`},
		{kind: "text_too_small", says: "needs 11 px", script: `node_set {"node_ids": ["i3"], "properties": {"font_size": 5}}`},
		{kind: "text_too_brief", says: "Bill anyone", script: `node_set {"node_ids": ["caption"], "properties": {"end": 3.7}}`},
	},
	"kinetic": {
		{kind: "text_collision", says: "Words that fly", script: `node_set {"node_ids": ["move"], "properties": {"end": 3}}`},
		{kind: "text_overflow", says: "of the frame", script: `node_set {"node_ids": ["make"], "properties": {"font_size": 800, "width": 2800}}`},
		{kind: "missing_glyphs", says: `\U0010fffd`, onlyAdvice: true, script: `node_set {"node_ids": ["it"], "properties": {"text": "I\udbff\udffd"}}`},
	},
	"lower_third": {
		{kind: "unfilled_name", says: "{{name}}", onlyAdvice: true, script: `node_set {"node_ids": ["who"], "properties": {"text": "{{name}}"}}`},
		{kind: "text_overflow", says: "cuts it off", script: `node_set {"node_ids": ["plate"], "properties": {"height": 60}}`},
		{kind: "text_too_brief", says: "The walled garden", onlyAdvice: true, script: `animation_retime {"node_ids": ["role"], "by": 2}`},
	},
	"tour": {
		{kind: "empty_frame", says: "from 9", script: `
			composition_set {"duration": 12}
			node_set {"node_ids": ["blob", "one", "two", "closing"], "properties": {"end": 9}}`},
		{kind: "text_low_contrast", says: "Thank you",
			script: `keyframe_set {"node_id": "closing", "property": "fill", "keys": [{"time": 7, "value": "accent"}, {"time": 7.5, "value": "surface"}]}`},
		{kind: "text_low_contrast", says: "lies over it",
			script: `node_add_container {"x": 60, "y": 40, "width": 900, "height": 180, "fill": "background/80"}`},
	},
	"story": {
		{kind: "text_low_contrast", says: "Off the map", script: `node_set {"node_ids": ["sky"], "properties": {"fill": "#fff"}}`},
		{kind: "text_masked", says: "(hole) cuts off", script: `node_set {"node_ids": ["hole"], "properties": {"width": 80}}`},
		{kind: "upscaled", says: "2.3 times", onlyAdvice: true, script: `node_set {"node_ids": ["clip"], "properties": {"width": 150}}`},
		{kind: "video_runs_out", says: "runs out at 3", script: `node_set {"node_ids": ["clip"], "properties": {"end": 4}}`},
	},
}
