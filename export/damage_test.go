package export_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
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

// noisy is two seconds of picture and sound that fill their files evenly.
const noisy = "-f lavfi -i testsrc2=s=192x108:r=30,noise=alls=9:allf=t -f lavfi -i anoisesrc=a=0.2:r=48000:seed=1 -t 2 -g 15 "

const (
	quickH264 = "-an -c:v libx264 -preset veryfast -crf 30 -colorspace bt709 -color_primaries bt709 -color_trc bt709"
	quickHEVC = "-an -c:v libx265 -preset ultrafast -crf 20 -x265-params log-level=0"
)

// warningsOf exports a part of a file. One without a picture is exported as sound.
func warningsOf(r *filmtest.Env, file string, in, out float64) string {
	r.Start(args{"name": fmt.Sprint(filepath.Base(file), in)}, file)
	r.Do("clip_add", args{"asset_id": "asset_1", "in": in, "out": out})
	if !strings.Contains(r.JSON("asset_get", args{"asset_id": "asset_1"}), `"kind":"video"`) {
		return fmt.Sprint(r.Export("film.wav", args{"preset": "audio"}).Warnings)
	}
	return fmt.Sprint(r.Export("film.mp4", args{"preset": "original"}).Warnings)
}

func TestLostSectorsAreSaidAndWholeFilesAreNot(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for name, encoding := range map[string]string{
		"h264.mp4": quickH264, "h264.mkv": quickH264, "h264.ts": quickH264, "open.m2ts": quickH264 + " -x264-params open-gop=1",
		"hevc.mp4": quickHEVC, "hevc.ts": quickHEVC, "mpeg2.ts": "-an -q:v 4 -bf 2", "mpeg2.mpg": "-an -c:v mpeg2video -q:v 4 -bf 2",
		"vp9.webm": "-an -deadline realtime -cpu-used 8 -b:v 30k -s 64x36 -cluster_time_limit 200",
		"aac.ts":   "-vn -c:a aac", "ac3.vob": "-vn -c:a ac3", "aac.mka": "-vn -c:a aac -cluster_time_limit 200", "sound.m4a": "-vn",
		"sound.mp3": "-vn", "sound.aac": "-vn", "sound.ac3": "-vn", "sound.flac": "-vn", "sound.ogg": "-vn -page_duration 100000",
	} {
		t.Run(name, func(t *testing.T) {
			r := filmtest.New(t)
			whole := testenv.Made(t, name, noisy+encoding)
			for _, in := range []float64{0, 1.3} {
				if got := warningsOf(r, whole, in, 1.9); got != "[]" {
					t.Errorf("the whole file, from %v s, warns of %s", in, got)
				}
			}
			file := testkit.Must(os.ReadFile(whole))(t)
			clear(file[len(file)*2/5:][:1024])
			lost := testkit.Write(t, r.Path("lost "+name), string(file))
			if got := warningsOf(r, lost, 0, 1.6); !strings.Contains(got, name+" is damaged") {
				t.Errorf("with two sectors lost, it warns of %s", got)
			}
		})
	}
}

func TestJoinedAndCutFilesAreNotDamaged(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	r := filmtest.New(t)
	bytesOf := func(name, encoding string) string {
		return string(testkit.Must(os.ReadFile(testenv.Made(t, name, noisy+encoding)))(t))
	}
	song, segment := bytesOf("song.mp3", "-vn -write_xing 0 -metadata title=Song"), bytesOf("first.ts", quickH264)
	mpeg := bytesOf("film.mpg", "-c:v mpeg2video -q:v 4 -bf 2")
	for name, c := range map[string]struct {
		file string
		out  float64
	}{
		"joined.mp3": {song + song, 3},
		"cut.mp3":    {song[1000 : len(song)-100], 1.8},
		"joined.ts":  {segment + bytesOf("second.ts", quickH264+" -output_ts_offset 2.066667"), 3},
		"cut.mpg":    {mpeg[20480:], 1},
	} {
		if got := warningsOf(r, testkit.Write(t, r.Path(name), c.file), 0, c.out); got != "[]" {
			t.Errorf("%s warns of %s", name, got)
		}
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
