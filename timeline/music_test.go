package timeline

import "testing"

func TestMusicFadesWhereTheFilmCutsItOff(t *testing.T) {
	for music, want := range map[string]Fade{
		"Mmmmmmmmm": {Length: 2 * second},
		"....Mmmm":  {Length: second}, // half of what is heard
		"Mmmm":      {},               // it ends by itself
	} {
		b := newFixture(t, "Aaaaaa", "", music)
		if got := b.musicAsHeard(b.tracks[2])[0].SoundFade.Out; got != want {
			t.Errorf("%s fades with %+v, want %+v", music, got, want)
		}
	}
}
