package main

import (
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"

	"caskfilm/e2e/testmedia"
)

var (
	wide = image.Pt(1920, 1080)
	tall = image.Pt(1080, 1920)
)

// device is a way in which footage is encoded.
type device struct {
	name, extension string
	// size is as it is seen. A tall picture is stored on its side, as phones store it.
	size image.Point
	// encoding overrides that of marked footage.
	encoding string
}

const (
	phoneHEVC = "-c:v libx265 -preset ultrafast -tag:v hvc1 -crf -1 -x265-params keyint=30:open-gop=1:log-level=error"
	hlg       = "-pix_fmt yuv420p10le -colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"
	fullRange = "-pix_fmt yuvj420p -color_range pc"
)

var (
	camera    = device{name: "camera", extension: ".mp4", size: wide, encoding: "-crf -1 -b:v 24M -g 15"}
	iphone    = device{name: "iphone", extension: ".mov", size: tall, encoding: phoneHEVC + " -b:v 8M"}
	iphoneHDR = device{name: "iphone-hdr", extension: ".mov", size: tall, encoding: phoneHEVC + " -b:v 9M " + hlg}
	android   = device{name: "android", extension: ".mp4", size: tall, encoding: "-crf -1 -b:v 17M -bf 0 " + fullRange}
	obs       = device{name: "obs", extension: ".mkv", size: wide, encoding: "-crf -1 -b:v 6M -g 60"}
	drone     = device{name: "drone", extension: ".mp4", size: image.Pt(3840, 2160), encoding: "-preset superfast -crf -1 -b:v 60M"}
	photo     = device{name: "photo", extension: ".jpg", size: image.Pt(4032, 3024)}
)

// markedDevice is footage that suits copying.
func markedDevice(height int) device {
	return device{name: fmt.Sprintf("marked-%dp", height), extension: ".mp4", size: image.Pt(height*16/9, height)}
}

func (d device) portrait() bool { return d.size.Y > d.size.X }

// footage returns the path of some marked footage, which is made unless the footage folder has it.
func (d device) footage(source, frames int) string {
	path := must(filepath.Abs(filepath.Join(*footageDir, fmt.Sprintf("%s-%d-%d%s", d.name, source, frames, d.extension))))
	if _, err := os.Stat(path); err == nil {
		return path
	}
	log.Println("making", path)
	scratch := must(os.MkdirTemp(*footageDir, "draft-"))
	defer os.RemoveAll(scratch)
	draft, made := filepath.Join(scratch, "draft.mp4"), filepath.Join(scratch, "made"+d.extension)
	shot := testmedia.Footage{Source: source, Frames: frames, Width: d.size.X, Height: d.size.Y, Options: d.encoding}
	switch {
	case d == photo:
		check(shot.Make(draft))
		must(testmedia.FFmpeg("-i", draft, "-frames:v", "1", "-q:v", "2", made))
	case d.portrait():
		shot.Filter = "transpose=clock"
		check(shot.Make(draft))
		if _, err := testmedia.FFmpeg("-display_rotation", "90", "-i", draft, "-c", "copy", made); err != nil { // before ffmpeg 6
			must(testmedia.FFmpeg("-i", draft, "-c", "copy", "-metadata:s:v:0", "rotate=90", made))
		}
	default:
		check(shot.Make(made))
	}
	check(os.Rename(made, path))
	return path
}

// deliveryFilters is the filters with which a hand-written graph makes the footage 1080p in limited-range BT.709.
func (d device) deliveryFilters() string {
	switch d {
	case iphoneHDR:
		return "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius,zscale=t=bt709:m=bt709:r=tv,format=yuv420p"
	case android:
		return "scale=out_range=tv,format=yuv420p"
	case drone:
		return "scale=1920:1080"
	}
	return "null"
}
