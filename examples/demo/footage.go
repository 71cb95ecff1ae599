package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"caskfilm/internal/ffmpeg"
)

const camera = "-vf scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -preset veryfast -g 30 " +
	"-colorspace bt709 -color_primaries bt709 -color_trc bt709"

// shoot is a mixed bag on purpose: one clip has another rate and size, one is upright, and there is a still.
var shoot = []struct{ name, source, options string }{
	{"1 dawn.mp4", "gradients=s=1280x720:r=30:d=6:n=3:c0=0x14213d:c1=0xe85d75:c2=0xfca311:speed=0.02:seed=4", camera},
	{"2 coast.mp4", "mandelbrot=s=640x360:r=30:maxiter=300:end_pts=200:end_scale=0.2,trim=duration=6,scale=1280:720", camera},
	{"3 colony.mov", "life=s=160x90:r=25:seed=7:ratio=0.2:mold=12:life_color=0xfca311:death_color=0x9a3b52:mold_color=0x14213d," +
		"trim=duration=6,scale=960:540:flags=neighbor", camera},
	{"4 phone.mp4", "cellauto=s=90x160:r=30:rule=30:full=1,trim=duration=6,scale=540:960:flags=neighbor,format=rgb24," +
		"lutrgb=r=20+val*0.85:g=33+val*0.6:b=61+val*0.3", camera},
	{"5 carpet.png", "sierpinski=s=1280x720:seed=3,format=rgb24,lutrgb=r=20+val*0.9:g=33+val*0.5:b=61-val*0.15", "-frames:v 1"},
	{"music.wav", "aevalsrc='0.3*sin(2*PI*220*pow(2,(7*mod(floor(t*4),4)-5*mod(floor(t/2),2))/12)*t)*exp(-14*mod(t,0.25))*min(400*mod(t,0.25),1)" +
		"+0.12*sin(2*PI*110*t)':s=44100:d=30", ""},
}

func makeFootage(ctx context.Context, dir string) error {
	fmt.Println("Making footage in", dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, file := range shoot {
		args := append([]string{"-f", "lavfi", "-i", file.source}, strings.Fields(file.options)...)
		if _, err := ffmpeg.Run(ctx, ffmpeg.Command{Args: append(args, ffmpeg.FileURL(filepath.Join(dir, file.name)))}); err != nil {
			return err
		}
	}
	return nil
}
