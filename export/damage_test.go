package export_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"caskfilm/e2e/filmtest"
	"caskfilm/e2e/testenv"
	"caskfilm/e2e/testkit"
	"caskfilm/internal/fault"
	"caskfilm/media/mp4"
)

// damagedClip returns ten frames in an encoding, whole, and with noise inside the picture of the fifth that is stored.
func damagedClip(t *testing.T, r *filmtest.Env, encoding string) (whole, damaged string) {
	whole = testenv.Made(t, "whole.mov", "-f lavfi -i testsrc2=s=192x108:r=30,noise=alls=30:allf=t -frames:v 10 "+encoding)
	file := testkit.Must(os.ReadFile(whole))(t)
	frame := testkit.Must(testkit.Must(mp4.Read(bytes.NewReader(file)))(t)[0].Samples())(t)[4]
	rand.NewChaCha8([32]byte{}).Read(file[frame.Offset+int64(frame.Size/4):][:frame.Size/2])
	return whole, testkit.Write(t, r.Path("damaged.mov"), string(file))
}

func TestConcealedDamageIsSaidOfTheFileThatHasIt(t *testing.T) {
	t.Parallel()
	for name, encoding := range map[string]string{
		"H.264": "-c:v libx264 -preset veryfast -bf 0 -coder cavlc", "ProRes": "-c:v prores", "MPEG-4": "-c:v mpeg4",
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Case(t)
			r := filmtest.New(t)
			whole, damaged := damagedClip(t, r, encoding)
			r.Start(tiny, whole, damaged)
			// Enough clips that one ffmpeg reads both files.
			r.Do("clip_add", args{"asset_ids": []string{"asset_1", "asset_2", "asset_1", "asset_1"}})
			for range 2 {
				if got := r.Export("film.mp4", nil).Warnings; len(got) != 1 || !strings.Contains(got[0], "damaged.mov is damaged") {
					t.Errorf("it warns of %q", got)
				}
				r.Contains(r.JSON("export_frame", args{"at": 14.0 / 30, "path": "still.png", "overwrite": true}), "damaged.mov is damaged")
			}
		})
	}
}

func TestBytesAfterAStillAreNotDamage(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	still := testkit.Must(os.ReadFile(testenv.Made(t, "still.png", "-f lavfi -i testsrc2=s=192x108 -frames:v 1")))(t)
	r.Start(tiny, testkit.Write(t, r.Path("screenshot.png"), string(still)+strings.Repeat("\x00\x00trailer", 8)))
	r.Do("clip_add", args{"asset_id": "asset_1", "duration": 0.2})
	if got := r.JSON("export_frame", args{"at": 0, "path": "still.png"}); strings.Contains(got, "is damaged") {
		t.Errorf("a look gives %s", got)
	}
	if got := r.Export("film.mp4", nil).Warnings; len(got) > 0 {
		t.Errorf("an export warns of %q", got)
	}
}

func TestAStillThatMayBeWrongIsSaidOrRefused(t *testing.T) {
	t.Parallel()
	r := filmtest.New(t)
	shot := testenv.Copy(t, source(t, 1), r.Path("shot.mp4"))
	r.Start(format, shot)
	cut(r, thirty, 1, 0, 2)
	r.Do("title_add", args{"text": "{{name}} \U0010FFFD", "at": 0, "duration": 1})
	r.Contains(r.JSON("export_frame", args{"at": 0, "path": "still.png"}), "{{name}}", "font")
	r.Contains(r.JSON("asset_save_frame", args{"at": 0}), "{{name}}", "font")
	os.Remove(shot)
	r.Refuses("export_frame", args{"at": 0, "path": "other.png"}, fault.Offline)
}
