package film_test

import (
	"image"
	"os"
	"slices"
	"testing"

	"caskfilm/canvas"
	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/boards"
	"caskfilm/film/edit"
	"caskfilm/film/projects"
	"caskfilm/internal/fault"
	"caskfilm/mcp/client"
)

// storyboard has a board of two prompts, of 1 s and 2 s, and these assets:
// shots of 4 s and 0.5 s, a red still, and tones of 0.5 s and 1.5 s.
func storyboard(t *testing.T) *filmtest.Env {
	r := filmtest.Warm(t)
	r.Start(args{"width": 320, "height": 180, "fps": 30},
		testenv.Marked(t, testmedia.Footage{Source: 1, Frames: 120}),
		testenv.Marked(t, testmedia.Footage{Source: 2, Frames: 15}),
		testenv.Made(t, "red.png", "-f lavfi -i color=red:s=160x90 -frames:v 1"),
		sound(t, "brief", "sin(2000*t)/2", 0.5),
		sound(t, "wordy", "sin(3000*t)/2", 1.5))
	r.Do("board_create", args{"name": "Act one", "slots": 3})
	r.Do("card_create", args{"kind": "prompt", "name": "Dawn", "text": "A harbour at dawn", "duration": 1, "board_id": "board_1"})
	r.Do("card_create", args{"kind": "prompt", "text": "A boat leaves", "duration": 2, "board_id": "board_1"})
	return r
}

func pick(r *filmtest.Env, card, asset string) edit.Report {
	return r.Do("generation_pick_take", args{"card_id": card, "asset_id": asset})
}

func cardOf(r *filmtest.Env, name string) boards.CardDetail {
	return testenv.Ask[boards.CardDetail](r.Client, "card_get", args{"card_id": name})
}

func TestSlatesAreFilledAndTheCutKeepsItsTiming(t *testing.T) {
	t.Parallel()
	r := storyboard(t)
	if made := r.Do("board_to_timeline", args{"board_id": "board_1"}); made.ID != "timeline_1" {
		t.Fatalf("the empty timeline was passed over for %s", made.ID)
	}
	wantSpans(t, r, "V1", "[0 1][1 3]")
	r.Contains(r.JSON("project_check", nil), `"kind":"slate","message":"card_1 is still a slate."`, "card_2 is still")
	r.Do("card_set", args{"card_id": "card_2", "text": "The last boat"})
	r.Contains(r.JSON("clip_get", args{"clip_id": "clip_2"}), "The last boat", `"card_id":"card_2"`)
	slate := r.Look("timeline_render_frame", args{"at": 2})
	if testenv.Difference(slate, r.Look("timeline_render_frame", args{"at": 0})) < 100 {
		t.Error("the slates do not show their words")
	}

	r.Do("clip_split", args{"clip_id": "clip_2", "at": 2})
	pick(r, "card_2", "asset_1")
	r.Do("card_set", args{"card_id": "card_2", "in": 1})
	r.Contains(pick(r, "card_1", "asset_2").Warnings[0], "asset_2 is too short for card_1", "held for 0.5 s")
	testenv.Shows(t, r.Export("held.mp4", nil).Path,
		slices.Concat(testmedia.Run(2, 0, 15), slices.Repeat(testmedia.Run(2, 14, 1), 15), testmedia.Run(1, 30, 60)))

	pick(r, "card_1", "asset_1")
	wantSpans(t, r, "V1", "[0 1][1 2][2 3]")
	if takes := cardOf(r, "card_1").Takes; len(takes) != 2 || takes[0].InUse || !takes[1].InUse {
		t.Errorf("the takes are %+v", takes)
	}
	r.Do("clip_replace", args{"clip_id": "clip_1", "asset_id": "asset_3"})
	r.Do("generation_pick_take", args{"take_id": "take_2"})
	if first := clipsOn(r, "V1")[0]; first.Asset != "asset_3" || first.Card != "" {
		t.Errorf("a clip that was given other media still follows its card: %+v", first)
	}
}

func TestNarrationIsNeverCutShort(t *testing.T) {
	t.Parallel()
	r := storyboard(t)
	pick(r, "card_2", "asset_4")
	r.Do("board_to_timeline", args{"board_id": "board_1"})
	r.Do("marker_add", args{"at": 2, "name": "Gull"})
	wantSpans(t, r, "A1", "[1 1.5]")

	pick(r, "card_1", "asset_2")
	pick(r, "card_1", "asset_5") // which outlasts the card, so all that follows moves along
	wantSpans(t, r, "V1", "[0 0.5][0.5 1.9][1.9 3.9]")
	wantSpans(t, r, "A1", "[0 1.5][1.9 2.4]")
	r.Contains(r.JSON("marker_list", nil), `"at":2.9`)

	r.Do("clip_set_gain", args{"clip_id": clipsOn(r, "A1")[1].ID, "gain_db": -3})
	pick(r, "card_2", "asset_5")
	if wantSpans(t, r, "A1", "[0 1.5][1.9 3.4]"); clipsOn(r, "A1")[1].Gain != -3 {
		t.Error("the new take lost the old one's gain")
	}
	if findings := testenv.Ask[projects.CheckResult](r.Client, "project_check", nil).Findings; len(findings) != 1 {
		t.Errorf("only the slate is wrong, but these were found: %+v", findings)
	}

	again := r.Do("board_to_timeline", args{"board_id": "board_1"})
	r.Contains(r.JSON("timeline_get", args{"timeline_id": again.ID}), `"name":"Act one","width":320`, `"duration":3.9`)
	r.Do("track_set_locked", args{"track": "V1", "locked": true})
	r.Contains(pick(r, "card_2", "asset_3").Warnings[0], "locked track", "timeline_1")
	r.Contains(r.JSON("timeline_get", args{"timeline_id": again.ID}), `"asset_id":"asset_3"`)
	r.Do("track_set_locked", args{"track": "V1", "locked": false})
	pick(r, "card_2", "asset_3")
	r.Contains(r.JSON("timeline_get", nil), `"asset_id":"asset_3"`)
}

func TestWhatWasDoneToACardsClipsSurvivesItsTakes(t *testing.T) {
	t.Parallel()
	r := storyboard(t)
	r.Do("card_create", args{"kind": "timeline", "board_id": "board_1", "duration": 1})
	r.Do("card_set", args{"card_id": "card_2", "in": 0.2})
	r.Do("board_to_timeline", args{"board_id": "board_1"})
	r.Do("title_set", args{"clip_id": "clip_2", "text": "Mine"})
	r.Do("track_add", args{"kind": "video"})
	r.Do("clip_move", args{"clip_id": r.Do("clip_split", args{"clip_id": "clip_2", "at": 2}).ID, "track": "V2", "at": 2})
	pick(r, "card_2", "asset_4")
	pick(r, "card_3", "asset_4") // whose timeline is this very one
	wantSpans(t, r, "A1", "[1 1.5][3 3.5]")
	r.Contains(r.JSON("timeline_get", nil), `"title":"Mine"`)

	r.Do("clip_move", args{"clip_id": clipsOn(r, "A1")[1].ID, "at": 2.8, "alone": true})
	pick(r, "card_3", "asset_5")
	wantSpans(t, r, "V1", "[0 1][1 2][3 4.7]")

	pick(r, "card_1", "asset_1")
	r.Do("clip_freeze", args{"clip_id": "clip_1", "at": 1, "duration": 0.1})
	r.Do("clip_detach_audio", args{"clip_id": "clip_1"})
	pick(r, "card_1", "asset_2")
	wantSpans(t, r, "A1", "[0 0.5][1.1 1.6][2.9 4.4]")
	testenv.Shows(t, r.Export("frozen.mp4", args{"start": 1, "end": 1.1}).Path, slices.Repeat(testmedia.Run(2, 14, 1), 3))
	pick(r, "card_1", "asset_1")
	wantSpans(t, r, "A1", "[0 1][1.1 1.6][2.9 4.4]")
	r.Contains(pick(r, "card_1", "asset_3").Warnings[0], "has no sound")
	frozen := testenv.At(r.Look("timeline_render_frame", args{"at": 1}), 0.5, 0.5)
	if clipsOn(r, "V1")[0].Muted || frozen.From(testenv.RGB{255, 0, 0}) > 10 {
		t.Errorf("the freeze shows %v, and the picture is %+v", frozen, clipsOn(r, "V1")[0])
	}
}

func TestASlateLastsAsLongAsItsShot(t *testing.T) {
	t.Parallel()
	r := storyboard(t)
	shot := r.Do("shot_create", args{"scene_id": r.Do("scene_create", args{"name": "Quay"}).ID, "start": 1, "end": 4.5}).ID
	pick(r, r.Do("card_create", args{"kind": "shot", "shot_id": shot, "board_id": "board_1"}).ID, "asset_4")
	r.Do("board_to_timeline", args{"board_id": "board_1"})
	wantSpans(t, r, "V1", "[0 1][1 3][3 6.5]")

	r.Do("shot_set", args{"shot_id": shot, "end": 1.1})
	render := testkit.Must(client.Run[edit.Report](t.Context(), r.Call, "shot_render", args{"shot_id": shot}))(t).ID
	r.Do("card_create", args{"kind": "shot", "shot_id": shot})
	r.Do("prop_add", args{"scene_id": "scene_1", "kind": "picture", "asset_id": "asset_3"})
	r.Contains(r.JSON("asset_list_uses", args{"asset_id": render}), `"card_ids":["card_3","card_4"]`)
	r.Contains(r.JSON("asset_list_uses", args{"asset_id": "asset_3"}), `"prop_ids":["prop_1"]`)
}

func TestATakeIsKeptThoughItsClipsCannotFollow(t *testing.T) {
	t.Parallel()
	r := storyboard(t)
	r.Do("board_to_timeline", args{"board_id": "board_1"})
	r.Do("title_add", args{"text": "The end", "at": 86399, "duration": 1})
	r.Contains(pick(r, "card_1", "asset_5").Warnings[0], "left as they are", "24 hours")
	if wantSpans(t, r, "V1", "[0 1][1 3]"); cardOf(r, "card_1").Sound != "asset_5" {
		t.Error("the take was lost")
	}
}

func TestEveryKindOfCardCanBeCut(t *testing.T) {
	t.Parallel()
	r := storyboard(t)
	r.Do("clip_add", args{"asset_id": "asset_1", "in": 3, "out": 3.2})
	r.Do("card_delete", args{"card_ids": []string{"card_1", "card_2"}})
	r.Do("card_create", args{"kind": "timeline", "duration": 0.3, "board_id": "board_1"})
	placed := r.Do("asset_place_on_canvas", args{"asset_ids": []string{"asset_1", "asset_5"}, "board_id": "board_1"}).IDs
	r.Do("card_set", args{"card_ids": placed, "in": 1, "out": 1.2})
	r.Do("timeline_activate", args{"timeline_id": r.Do("board_to_timeline", args{"board_id": "board_1", "name": "Mixed"}).ID})
	wantSpans(t, r, "A1", "[0.5 0.7]")
	testenv.Shows(t, r.Export("mixed.mp4", args{"end": 0.5}).Path,
		slices.Concat(testmedia.Run(1, 90, 6), slices.Repeat(testmedia.Run(1, 95, 1), 3), testmedia.Run(1, 30, 6)))
	r.Refuses("board_to_timeline", args{"board_id": "board_1", "timeline_id": "timeline_1"}, fault.InvalidArgument, "timeline_1")
	r.Do("timeline_create", args{"name": "Twice"})
	r.Do("card_set", args{"card_id": "card_3", "duration": 0})
	r.Do("timeline_activate", args{"timeline_id": r.Do("board_to_timeline", args{"board_id": "board_1", "timeline_id": "timeline_3"}).ID})
	r.Do("clip_unnest", args{"clip_id": clipsOn(r, "V1")[0].ID})
	r.Do("clip_split", args{"clip_id": clipsOn(r, "A1")[0].ID, "at": 0.5, "alone": true})
	r.Do("card_set", args{"card_id": placed[1], "in": 0.5})
	if wantSpans(t, r, "A1", "[0.4 0.5][0.5 0.6]"); clipsOn(r, "A1")[1].In.Ticks().Decimal() != "0.6" {
		t.Errorf("the sound did not slip: %+v", clipsOn(r, "A1"))
	}
	r.Refuses("timeline_delete", args{"timeline_id": "timeline_1"}, fault.InUse, "card_3")
}

func TestCardsAndBoardsAreEdited(t *testing.T) {
	t.Parallel()
	r := storyboard(t)
	answers(t, r, "card_create", args{"kind": "note", "text": "Mood: quiet"},
		`{"revision":5,"id":"card_3","added":[{"id":"card_3","kind":"note","text":"Mood: quiet","x":0,"y":660,"width":320,"height":290,"duration":5}]}`)
	r.Do("card_create", args{"kind": "media", "asset_id": "asset_3", "x": -900, "y": -50})
	r.Do("card_set", args{"card_id": "card_4", "width": 500, "colour": "teal", "z": 2})
	r.Do("card_rename", args{"card_id": "card_4", "name": "Look"})
	r.Do("card_set_references", args{"card_id": "card_1", "references": []string{"card_4", "card_3", "card_4"}, "last_frame": "card_2"})
	answers(t, r, "canvas_get", args{"region": args{"x": -1000, "y": 0, "width": 500, "height": 10}},
		`{"bounds":{"x":-900,"y":-50,"width":2380,"height":1000},"boards":[],`+
			`"cards":[{"id":"card_4","kind":"media","name":"Look","x":-900,"y":-50,"width":500,"height":290,`+
			`"z":2,"colour":"#008080","asset_id":"asset_3","duration":5}],"total":1}`)
	r.Contains(r.JSON("canvas_get", args{"limit": 2}), `"card_ids":["card_1","card_2"]`,
		`"references":["card_4","card_3"],"last_frame":"card_2"`, `"total":5,"next_offset":2`)
	r.Contains(r.JSON("card_get", args{"card_id": "card_4"}), `"drawn_on_by":["card_1"]`)

	r.Do("board_slot_card", args{"board_id": "board_1", "card_id": "card_4", "slot": 1})
	r.Do("board_set", args{"board_id": "board_1", "name": "Opening", "columns": 1, "x": 10, "y": 20})
	board := testenv.Ask[boards.Detail](r.Client, "board_get", args{"board_id": "board_1"})
	last := board.Slots[2].Card
	if board.Name != "Opening" || board.Duration.Ticks().String() != "8 s" || last.ID != "card_2" ||
		last.Frame != (canvas.Frame{X: 50, Y: 752, Width: 320, Height: 290}) {
		t.Errorf("the board is %+v, and its last card %+v", board, last)
	}
	if pushed := cardOf(r, "card_3"); pushed.Y != board.Y+board.Height+canvas.Gap {
		t.Errorf("the note was not pushed out of the way: %+v", pushed)
	}
	r.Do("board_unslot_card", args{"card_id": "card_4"})
	r.Contains(r.JSON("board_get", args{"board_id": "board_1"}), `"slots":[{"slot":1},{"slot":2,"card":{"id":"card_1"`)
	r.Do("canvas_arrange", args{"layout": "row", "gap": 10, "x": 2000, "y": 0})
	r.Do("card_move", args{"card_ids": []string{"card_3", "card_4"}, "y": 7})
	if moved := cardOf(r, "card_4").Frame; moved != (canvas.Frame{X: 2330, Y: 7, Width: 500, Height: 290}) {
		t.Errorf("the second in the row is at %v", moved)
	}
	seen := cardOf(r, "card_2").Frame
	if r.Do("board_delete", args{"board_id": "board_1"}); cardOf(r, "card_2").Frame != seen {
		t.Error("a card moved when its board went")
	}
	r.Do("card_delete", args{"card_ids": []string{"card_2", "card_3"}})
	if left := cardOf(r, "card_1").Sources; !slices.Equal(left.All(), left.References) || len(left.References) != 1 {
		t.Errorf("it still draws on %+v", left)
	}
	pick(r, "card_1", "asset_2")
	r.Do("asset_remove", args{"asset_id": "asset_2"})
	r.Contains(r.JSON("card_get", args{"card_id": "card_1"}), `"takes":[]`)
}

func TestCanvasRefusalsSayWhatWouldWork(t *testing.T) {
	t.Parallel()
	r := storyboard(t)
	r.Do("asset_place_on_canvas", args{"asset_id": "asset_2"})
	r.Do("board_create", args{"name": "Empty"})
	for _, c := range []struct {
		tool      string
		arguments args
		code      fault.Code
		says      string
	}{
		{"card_create", args{"kind": "media"}, fault.InvalidArgument, "needs its asset"},
		{"card_create", args{"kind": "note", "asset_id": "asset_1"}, fault.InvalidArgument, "make a media card"},
		{"card_set", args{"card_id": "card_3", "out": 2}, fault.OutOfRange, "within 0 to 0.5 s"},
		{"card_set", args{"card_id": "card_1", "out": 1}, fault.InvalidArgument, "duration sets its length"},
		{"card_set_references", args{"card_id": "card_1", "first_frame": "card_1"}, fault.InvalidArgument, "itself"},
		{"card_set_references", args{"card_id": "card_1", "references": "card_9"}, fault.NotFound, "card_9"},
		{"board_set", args{"board_id": "board_1", "slots": 1}, fault.OutOfRange, "has 2 cards"},
		{"board_to_timeline", args{"board_id": "board_2"}, fault.NothingToDo, "board_slot_card"},
		{"asset_remove", args{"asset_id": "asset_2"}, fault.InUse, "card_3"},
		{"generation_pick_take", args{"card_id": "card_1"}, fault.InvalidArgument, "card_get lists"},
	} {
		r.Refuses(c.tool, c.arguments, c.code, c.says)
	}
}

func share(picture image.Image, colour testenv.RGB) float64 {
	const samples = 200
	count := 0
	for n := range samples * samples {
		if testenv.At(picture, float64(n%samples)/samples, float64(n/samples)/samples).From(colour) < 40 {
			count++
		}
	}
	return float64(count) / samples / samples
}

func TestTheCanvasIsDrawnAsAStoryboard(t *testing.T) {
	t.Parallel()
	red, amber, green := testenv.RGB{255, 0, 0}, testenv.RGB{255, 190, 60}, testenv.RGB{110, 214, 160}
	r := storyboard(t)
	board := func() image.Image { return r.Look("canvas_render", args{"board_id": "board_1", "format": "png"}) }
	if bare := board(); share(bare, red)+share(bare, amber)+share(bare, green) > 0 {
		t.Error("a board of bare prompts has a picture, an arrow or a waveform")
	}
	pick(r, "card_1", "asset_3")
	pick(r, "card_2", "asset_4")
	r.Do("card_set_references", args{"card_id": "card_2", "first_frame": "card_1"})
	if full := board(); share(full, red) < 0.05 || share(full, amber) == 0 || share(full, green) < 0.01 {
		t.Errorf("of the board, %.3f is the still, %.4f the arrow and %.3f the waveform", share(full, red), share(full, amber), share(full, green))
	}
	far := r.Look("canvas_render", args{"region": args{"x": 5000, "y": 0, "width": 800, "height": 400}})
	if share(far, red) > 0 || far.Bounds().Dx() != 2*far.Bounds().Dy() {
		t.Errorf("an empty region is drawn at %v", far.Bounds())
	}
	alone := share(r.Look("card_render", args{"card_id": "card_1"}), red)
	pick(r, "card_1", "asset_2")
	if asTake := share(r.Look("card_render", args{"card_id": "card_1"}), red); alone < 0.3 || asTake < 0.03 || asTake > alone/2 {
		t.Errorf("the still fills %.2f of its card, and %.2f once it is only a take", alone, asTake)
	}

	blue := testenv.Made(t, "blue.png", "-f lavfi -i color=blue:s=90x160 -frames:v 1")
	r.Do("library_import", args{"paths": testenv.Copy(t, blue, r.Path("blue.png"))})
	r.Do("asset_place_on_canvas", args{"asset_id": "asset_6"})
	os.Remove(r.Path("blue.png"))
	r.Contains(r.JSON("canvas_render", nil), "blue.png")
}
