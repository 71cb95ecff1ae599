package mediatime

import (
	"image"
	"testing"
)

func TestAVideoGivesAFormatOfItsOwnShape(t *testing.T) {
	for size, want := range map[image.Point]image.Point{
		{1920, 1080}: {1920, 1080}, {853, 481}: {852, 480}, {12288, 6480}: {8192, 4320}, {6480, 12288}: {4320, 8192}, {640, 4}: {640, 16},
	} {
		got := FormatFor(size, PerSecond(120))
		if got.Size() != want || got.Rate != PerSecond(60) || got.Check() != nil {
			t.Errorf("%v at 120 fps gives %v, want %v at 60", size, got, want)
		}
	}
}
