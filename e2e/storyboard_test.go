//go:build unix

package e2e

import (
	"path/filepath"
	"slices"
	"testing"

	"caskfilm/common/orders"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/e2e/testmedia"
	"caskfilm/film/generate"
	"caskfilm/film/timelines"
	"caskfilm/internal/money"
	"caskfilm/mcp/client"
)

func TestFromNotesOnABoardToAFilm(t *testing.T) {
	t.Parallel()
	m, _ := newBuyer(t, "1")
	m.serve()
	a := m.connect(nil)
	start := func(tool string, arguments args) generate.Result {
		return testkit.Must(client.Run[generate.Result](t.Context(), a.Call, tool, arguments))(t)
	}
	project := a.Start(args{"width": 320, "height": 180, "fps": 30}, footage(t)).Path
	a.Do("board_create", args{"name": "Story"})
	for _, line := range []string{"The fox wakes.", "It runs."} {
		start("generation_start_speech", args{"card_id": a.Do("card_create", args{"kind": "note", "text": line, "board_id": "board_1"}).ID})
	}
	a.Do("board_to_timeline", args{"board_id": "board_1"})
	animatic := a.Export(filepath.Join(m.Home, "animatic.mp4"), args{"preset": "draft"})
	a.Contains(a.JSON("script_get", nil), "fox wakes.", "runs.")
	if sound := testkit.Must(testmedia.DecodeSound(animatic.Path, 0))(t); slices.Max(sound) < 0.1 || m.accounts().Balance().Spent != 0 {
		t.Fatalf("the animatic peaks at %v, and cost %s", slices.Max(sound), m.accounts().Balance().Spent)
	}

	still := args{"card_id": "card_1", "kind": "image"}
	still["quote_id"] = testenv.Ask[orders.Estimate](a.Client, "generation_estimate", still).QuoteID
	delete(still, "kind")
	take := start("generation_start_image", still)
	a.Do("generation_pick_take", args{"card_id": "card_2", "asset_id": "asset_1"})
	a.Do("generation_pick_take", args{"card_id": "card_1", "asset_id": "asset_1"})
	a.Do("generation_pick_take", args{"take_id": take.TakeID})
	a.Look("canvas_render", nil)
	film := a.Export(filepath.Join(m.Home, "film.mp4"), nil)
	cut := testenv.Ask[timelines.Page](a.Client, "timeline_get", nil).Tracks[0].Clips
	first := int(cut[1].Start.Ticks().Over(film.Duration.Ticks())*float64(film.Frames) + 0.5)
	testenv.Shows(t, film.Path, slices.Concat(testmedia.Black(first), testmedia.Run(1, 0, animatic.Frames-first)))
	if cut[0].Asset != take.AssetID || take.Cost != 8*money.Cent {
		t.Errorf("the film opens with %+v, and the take is %+v", cut[0], take)
	}

	text := m.must("dump", project)
	a.Contains(text, `"cost": 0.08`, `"prompt": "The fox wakes."`)
	m.must("new", "--from", testkit.Write(t, filepath.Join(m.Home, "film.json"), text), filepath.Join(m.Home, "Again.cask"))
	if again := m.must("dump", filepath.Join(m.Home, "Again.cask")); again != text {
		t.Errorf("it was\n%s\nand is now\n%s", text, again)
	}
}
