// Package testmedia makes footage in which every frame says which it is, and reads such frames back.
// It is how tests and benchmarks know that an export is exact. It runs ffmpeg itself, sharing no code with what it checks.
//
// The top twelfth of a picture is 24 black or white cells: 4 bits of source, 16 of frame number and 4 of checksum.
// The sound is silent but for a short beep that starts with every 30th frame.
package testmedia

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"strings"

	"caskfilm/media/mediatime"
)

const (
	cells = 24
	// BeepEvery is in frames.
	BeepEvery = 30
)

// Mark names a frame.
type Mark struct{ Source, Frame int }

// Unmarked is a frame with no readable mark, such as a black one.
var Unmarked = Mark{-1, -1}

func (m Mark) word() int {
	value, sum := m.Source<<16|m.Frame, 5
	for rest := value; rest > 0; rest >>= 4 {
		sum += rest & 15
	}
	return value<<4 | sum&15
}

// Footage describes a file to make. The defaults are 320x180 at 30 fps.
type Footage struct {
	Source, Frames int
	Width, Height  int
	Rate           mediatime.Rate
	// Filter is applied to the marked picture, if it is set.
	Filter string
	// Options follow the default encoding, and so override it.
	Options string
}

// Encoding is the default: what a camera or an earlier export would hand over.
const Encoding = "-c:v libx264 -preset veryfast -crf 20 -g 30 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 -c:a aac -b:a 128k"

// Make writes the footage to a file.
func (f Footage) Make(path string) error {
	width, height, rate := cmp.Or(f.Width, 320), cmp.Or(f.Height, 180), cmp.Or(f.Rate, mediatime.PerSecond(30))
	var bars []byte
	for frame := range f.Frames {
		for bit, word := cells-1, (Mark{f.Source, frame}).word(); bit >= 0; bit-- {
			bars = append(bars, byte(word>>bit&1*255))
		}
	}
	// Drifting texture with a moving test card on it takes about as many bits as real footage.
	graph := strings.Join([]string{
		fmt.Sprintf("color=0x707880:s=%dx%d:r=%s,trim=end_frame=1,noise=c0s=100:all_seed=%d,"+
			"scale=%d:%d,loop=-1:1,setpts=N,scroll=h=0.002:v=0.0013[texture]",
			width/16*2, height/16*2, rate, f.Source, width, height),
		fmt.Sprintf("testsrc2=s=%dx%d:r=%s[card]", width/4*2, height/4*2, rate),
		fmt.Sprintf("[0]scale=%d:%d:flags=neighbor[bar]", width, height/24*2),
		"[texture][card]overlay=W/4:H/4[picture]",
		"[picture][bar]overlay=shortest=1,setsar=1,setparams=colorspace=bt709," + cmp.Or(f.Filter, "null"),
		fmt.Sprintf("aevalsrc='lt(mod(n,%d),960)*sin(2*PI*%d*t)/2':s=48000:c=stereo:d=%s",
			mediatime.PerSecond(48000).Count(rate.Time(BeepEvery)), 800+100*f.Source, rate.Time(int64(f.Frames)).Decimal()),
	}, ";")
	args := []string{
		"-f", "rawvideo", "-pix_fmt", "gray", "-s", fmt.Sprint(cells, "x1"), "-r", rate.String(), "-i", "-",
		"-filter_complex", graph,
	}
	_, err := run(bars, "ffmpeg", append(append(args, strings.Fields(Encoding+" "+f.Options)...), "-y", "file:"+path)...)
	return err
}

// FFmpeg runs the ffmpeg on PATH and returns what it writes. Any complaint is an error.
func FFmpeg(args ...string) ([]byte, error) {
	return run(nil, "ffmpeg", append([]string{"-y"}, args...)...)
}

func run(input []byte, program string, args ...string) ([]byte, error) {
	var complaints bytes.Buffer
	cmd := exec.Command(program, append([]string{"-v", "error"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		return output, fmt.Errorf("%s %s: %v: %.600s", program, strings.Join(args, " "), err, complaints.String())
	}
	return output, nil
}
