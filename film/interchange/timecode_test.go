package interchange_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/engine/project"
	"caskfilm/film"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// dropFrameFootage is footage with the drop-frame flag, which ffmpeg writes at no whole rate but 30 and 60.
func dropFrameFootage(t *testing.T, r *filmtest.Env, perSecond int64, timecode string) string {
	file := testkit.Must(os.ReadFile(cameraFootage(t, 1, mediatime.PerSecond(perSecond), timecode)))(t)
	entry := bytes.LastIndex(file, []byte("tmcd\x00\x00\x00\x00\x00\x00\x00\x01"))
	binary.BigEndian.PutUint32(file[entry+16:], 1)
	return testkit.Write(t, r.Path("phone.mov"), string(file))
}

func TestEveryFormatStartsAFileAtItsTimecode(t *testing.T) {
	t.Parallel()
	recorded := func(name, options string) func(*filmtest.Env) string {
		return func(*filmtest.Env) string { return testenv.Made(t, name, "-f lavfi -i sine=d=2:r=48000 "+options) }
	}
	for _, c := range []struct {
		fps, label string
		file       func(*filmtest.Env) string
		says       map[string][]string
	}{
		{"24", "19:36:00:00", func(r *filmtest.Env) string { return dropFrameFootage(t, r, 24, "19:36:00:00") }, map[string][]string{
			".fcpxml": {`start="70560s"`, `start="70561s"`}, ".otio": {`"value": 1693440`, `"value": 1693464`},
			".xml": {"<frame>1693440</frame>"}, ".edl": {"19:36:01:00 19:36:02:00"},
		}},
		// Final Cut itself starts this one at 298851/5s.
		{"30", "16:37:10;02", func(r *filmtest.Env) string { return dropFrameFootage(t, r, 30, "16:36:10:06") }, map[string][]string{
			".fcpxml": {`start="298851/5s"`, `start="298856/5s"`}, ".otio": {`"value": 1793106`, `"value": 1793136`},
			".xml": {"<string>16:37:10;02</string>", "<frame>1793106</frame>"}, ".edl": {"16:36:11:06 16:36:12:06"},
		}},
		{"25", "10:00:00:05", recorded("take.wav", "-write_bext 1 -metadata time_reference=1728009600"), map[string][]string{
			".fcpxml": {`start="180001/5s"`, `start="180006/5s"`}, ".otio": {`"value": 900005`, `"value": 900030`},
			".xml": {"<frame>900005</frame>"}, ".edl": {"10:00:01:05 10:00:02:05"},
		}},
	} {
		r := filmtest.New(t)
		r.Start(args{"fps": c.fps}, c.file(r))
		r.Contains(r.JSON("asset_get", args{"asset_id": "asset_1"}), `"start_timecode":"`+c.label)
		r.Do("clip_add", args{"asset_id": "asset_1", "in": 1, "out": 2})
		want := outline(r, "timeline_1", placesOnly)
		if c.fps != "30" {
			storeWithoutTimecode(t, r)
		}
		for _, ending := range extensions {
			r.Contains(exportedText(t, r, "cut"+ending), c.says[ending]...)
			if got := outline(r, id.Timeline(importTimeline(r, "cut"+ending).ID), placesOnly); !strings.HasPrefix(got, want) {
				t.Errorf("through %s, %s became %s", ending, want, got)
			}
		}
	}
}

// storeWithoutTimecode leaves the asset as the first release did.
func storeWithoutTimecode(t *testing.T, r *filmtest.Env) {
	testkit.Must(r.Editor.Current().Commit(t.Context(), project.Origin{}, func(draft *film.State) error {
		asset, _ := draft.Assets.Get("asset_1")
		asset.Media.Timecode, asset.Media.Start = "", 0
		draft.Assets.Put(asset.ID, asset)
		return nil
	}))(t)
}
