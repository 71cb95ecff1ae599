package timeline

import (
	"maps"
	"strings"
	"testing"

	"caskfilm/internal/fault"
	"caskfilm/internal/id"
	"caskfilm/media/mediatime"
)

// In these tests a frame is a second and a track is a string with a character for each frame.
// A clip is a run of its asset's letter that starts with the capital. Tracks are V1, A1 and M1.
const second = mediatime.Second

type fixture struct {
	*Set
	t      *testing.T
	film   id.Timeline
	tracks []Track
}

func anyMedia(id.Asset) (Extent, bool) {
	return Extent{Length: 20 * second, Picture: true, Sound: true}, true
}

func span(start, end mediatime.Ticks) mediatime.Range {
	return mediatime.Range{Start: start * second, End: end * second}
}

func trimDelta(start, end mediatime.Ticks) TrimDelta { return TrimDelta{start * second, end * second} }

func beats(times ...mediatime.Ticks) []mediatime.Ticks {
	for i := range times {
		times[i] *= second
	}
	return times
}

var double = Retime{Speed: mediatime.SpeedNear(2, second)}

// newFixture builds a timeline whose clips all start 5 s into their media.
func newFixture(t *testing.T, rows ...string) fixture {
	set := NewSet(id.Counters{})
	film, _ := set.AddTimeline(Timeline{Format: mediatime.Format{Width: 16, Height: 16, Rate: mediatime.PerSecond(1)}})
	set.AddTrack(film, Music, "")
	b := fixture{set, t, film, set.TracksOf(film)}
	for i, row := range rows {
		for at, letter := range row {
			if 'A' <= letter && letter <= 'Z' {
				rest := row[at+1:]
				length := 1 + len(rest) - len(strings.TrimLeft(rest, strings.ToLower(string(letter))))
				set.Add(b.newClip(letter, i, length), mediatime.Ticks(at)*second)
			}
		}
	}
	return b.commit()
}

func (b fixture) commit() fixture {
	b.t.Helper()
	if err := b.Check(anyMedia, nil); err != nil {
		b.t.Fatal(err)
	}
	b.Set = b.Draft(maps.Clone(b.ids))
	return b
}

func (b fixture) newClip(letter rune, track, length int) Clip {
	return Clip{Track: b.tracks[track].ID, Asset: id.Asset(letter), In: 5 * second, Length: mediatime.Ticks(length) * second}
}

func (b fixture) named(letters string) (clips []Placed) {
	for clip := range b.clips.Values() {
		if strings.Contains(letters, string(clip.Asset)) {
			placed, _ := b.Clip(clip.ID)
			clips = append(clips, placed)
		}
	}
	return clips
}

func (b fixture) one(letter string) Placed { return b.named(letter)[0] }

func (b fixture) linked(letters string) []Placed {
	b.Link(b.named(letters))
	return b.named(letters)
}

func (b fixture) diagram() string {
	var rows []string
	for _, track := range b.tracks {
		row := ""
		for _, clip := range b.ClipsIn(track.ID, Always) {
			row += strings.Repeat(".", int(clip.Start/second)-len(row)) + string(clip.Asset)
			row += strings.Repeat(strings.ToLower(string(clip.Asset)), int(clip.Length/second)-1)
		}
		rows = append(rows, row)
	}
	return strings.TrimRight(strings.Join(rows, "|"), "|")
}

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		name, before string
		edit         func(b fixture)
		after        string
	}{
		{"add", "Aa", func(b fixture) { b.Add(b.newClip('N', 0, 2), 4*second) }, "Aa..Nn"},
		{"add before", "...Aa", func(b fixture) { b.Add(b.newClip('N', 0, 2), second) }, ".NnAa"},
		{"overwrite", "AaaaBbbb", func(b fixture) { b.Overwrite(b.newClip('N', 0, 4), 2*second) }, "AaNnnnBb"},
		{"overwrite inside", "Aaaaa|Sssss", func(b fixture) { b.Overwrite(b.newClip('N', 0, 1), 2*second) }, "AaNAa|Sssss"},
		{"insert", "AaaaBb|.Sss|Mmmm", func(b fixture) { b.Insert(b.newClip('N', 0, 2), 2*second) }, "AaNnAaBb|.S..Ss|Mmmm"},
		{"insert music", "Aaaa||Mmmm", func(b fixture) { b.Insert(b.newClip('N', 2, 1), 2*second) }, "Aaaa||MmNMm"},
		{"move past", "AaBb", func(b fixture) { b.Move(b.named("A"), b.tracks[0].ID, 5*second) }, "..Bb.Aa"},
		{"move onto itself", "Aaa..B", func(b fixture) { b.Move(b.named("A"), b.tracks[0].ID, second) }, ".Aaa.B"},
		{"move track", "AaBb", func(b fixture) { b.Move(b.named("A"), b.tracks[1].ID, second) }, "..Bb|.Aa"},
		{"move linked", "AaBb|Sss", func(b fixture) { b.Move(b.linked("AS"), b.tracks[0].ID, 4*second) }, "..BbAa|....Sss"},
		{"trim", "AaaaBb", func(b fixture) { b.Trim(b.named("A"), trimDelta(1, -1)) }, ".Aa.Bb"},
		{"ripple trim", "AaaaBb|....S|....M", func(b fixture) { b.RippleTrim(ClipTrim{b.named("A"), trimDelta(0, -2)}) }, "AaBb|..S|....M"},
		{"ripple trim longer", "AaBb|SsT", func(b fixture) { b.RippleTrim(ClipTrim{b.named("A"), trimDelta(0, 2)}) }, "AaaaBb|Ss..T"},
		{"ripple trim head", "AaaaBb|..S.T", func(b fixture) { b.RippleTrim(ClipTrim{b.named("A"), trimDelta(1, 0)}) }, "AaaBb|.S.T"},
		{"ripple trim an L cut", "AaaBbb|SsssTt", func(b fixture) {
			b.RippleTrim(ClipTrim{b.linked("AS"), trimDelta(0, -1)})
		}, "AaBbb|SssTt"},
		{"roll", "AaaBbb", func(b fixture) { b.Roll(b.named("A"), b.named("B"), second) }, "AaaaBb"},
		{"slide", "AaaBbCcc", func(b fixture) { b.Slide(b.named("A"), b.named("B"), b.named("C"), -2*second) }, "ABbCcccc"},
		{"reorder later", "AaBbbCD|S..T", func(b fixture) { b.Reorder(b.one("A"), 6*second) }, "BbbCAaD|.T..S"},
		{"reorder earlier", "AaBbbCD|.....S|Mmmmmmm", func(b fixture) { b.Reorder(b.one("C"), 0) }, "CAaBbbD|S|Mmmmmmm"},
		{"faster", "AaaaBb", func(b fixture) { b.SetSpeed(b.named("A"), double, false, anyMedia) }, "Aa..Bb"},
		{"faster, rippling", "AaaaBb|..Ss.T", func(b fixture) { b.SetSpeed(b.linked("AS"), double, true, anyMedia) }, "AaBb|.S.T"},
		{"split", "Aaaa", func(b fixture) { b.Split(b.named("A"), second) }, "AAaa"},
		{"join", "Aaaa", func(b fixture) { b.Split(b.named("A"), second); b.Join(b.named("A")[:1]) }, "Aaaa"},
		{"delete", "AaBbCc", func(b fixture) { b.Delete(b.named("B")) }, "Aa..Cc"},
		{"ripple delete", "AaBb.CcDd|.......S", func(b fixture) { b.RippleDelete(b.named("AC"), nil) }, "Bb.Dd|...S"},
		{"ripple delete shared time", "AaaBb|.SsT", func(b fixture) { b.RippleDelete(b.named("AS"), nil) }, "Bb|T"},
		{"ripple delete before a J cut", "XxAaaBb|..SsTtt", func(b fixture) {
			b.linked("BT")
			b.RippleDelete(b.named("A"), b.named("S"))
		}, "XxBb|.Ttt"},
		{"lift", "AaaaBbbb|Ssssssss", func(b fixture) { b.Lift(b.tracks[:1], span(2, 6)) }, "Aa....Bb|Ssssssss"},
		{"extract", "AaaaBbbb|Ssssssss|Mmmmmmmm", func(b fixture) { b.Extract(b.SyncLocked(b.film), span(2, 6)) }, "AaBb|SsSs|Mmmmmmmm"},
		{"extract several", "AaaaaaBb", func(b fixture) { b.Extract(b.SyncLocked(b.film), span(1, 2), span(3, 5)) }, "AAABb"},
		{"open a gap", "AaaaBb|...S", func(b fixture) { b.OpenGap(b.SyncLocked(b.film), span(2, 4)) }, "Aa..AaBb|.....S"},
		{"close gaps", "..Aa...Bb|.....S", func(b fixture) { b.CloseGaps(b.SyncLocked(b.film), b.SyncLocked(b.film)) }, "Aa.Bb|..S"},
		{"nearest beats", "AaaaBbbbbCc", func(b fixture) {
			b.CutToBeats(b.named("ABC"), beats(0, 3, 6, 9, 12), BeatPattern{}, anyMedia)
		}, "AaaBbbbbbCcc"},
		{"two beats each", "ABbbbbbC", func(b fixture) {
			b.CutToBeats(b.named("ABC"), beats(0, 2, 4, 6, 8), BeatPattern{Every: 2}, anyMedia)
		}, "AaaaBbbbC"},
		{"fill the music", "ABC", func(b fixture) {
			b.CutToBeats(b.named("ABC"), beats(0, 2, 4, 6, 8, 10, 12), BeatPattern{Fill: true}, anyMedia)
		}, "AaaaBbbbCccc"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newFixture(t, strings.Split(c.before, "|")...)
			snapshot := b
			b = b.commit()
			c.edit(b)
			if got := b.commit().diagram(); got != c.after {
				t.Errorf("got  %s\nwant %s", got, c.after)
			}
			if got := snapshot.diagram(); got != c.before {
				t.Errorf("the snapshot changed to %s", got)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		before string
		edit   func(b fixture)
		code   fault.Code
		says   string
	}{
		{"Aaa", func(b fixture) { b.Add(b.newClip('N', 0, 2), 2*second) }, fault.Overlap, "the new clip (2 to 4 s) would overlap clip_1 (0 to 3 s) on V1"},
		{"AaBb", func(b fixture) { b.Trim(b.named("A"), trimDelta(0, 1)) }, fault.Overlap, "clip_2 (2 to 4 s) would overlap clip_1 (0 to 3 s)"},
		{"AaBb|SsTt", func(b fixture) { b.RippleDelete(b.named("A"), nil) }, fault.Overlap, "clip_4 (0 to 2 s) would overlap clip_3 (0 to 2 s) on A1"},
		{"Aa", func(b fixture) { b.RippleTrim(ClipTrim{b.named("A"), trimDelta(0, 14)}) }, fault.OutOfRange, "within 0 to 20 s"},
		{"Aa", func(b fixture) { b.RippleTrim(ClipTrim{b.named("A"), trimDelta(-6, 0)}) }, fault.OutOfRange, "within 0 to 20 s"},
		{"Aa", func(b fixture) { b.Trim(b.named("A"), trimDelta(-1, 0)) }, fault.OutOfRange, "the timeline starts at 0"},
		{"Aa", func(b fixture) { b.Trim(b.named("A"), trimDelta(1, -1)) }, fault.OutOfRange, "no frames"},
		{"Aa", func(b fixture) { b.Move(b.named("A"), b.tracks[0].ID, MaxLength) }, fault.OutOfRange, "24 hours"},
	} {
		b := newFixture(t, strings.Split(c.before, "|")...)
		c.edit(b)
		if err := b.Check(anyMedia, nil); !fault.Is(err, c.code) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %s saying %q", c.before, err, c.code, c.says)
		}
	}
}

func TestMusicDoesNotLengthenTheFilm(t *testing.T) {
	b := newFixture(t, "Aa", "Sss", "Mmmmmm")
	if got := b.Duration(b.film); got != 3*second {
		t.Errorf("the film lasts %s", got)
	}
}

func TestARippleChangesOneClipAndReportsOneShift(t *testing.T) {
	old := newFixture(t, "Aaa"+strings.Repeat("B", 5000))
	b := old.commit()
	b.RippleTrim(ClipTrim{b.named("A"), trimDelta(0, -2)})
	changes, _ := b.clips.Changes()
	shifts := b.ShiftsSince(old.Set)
	want := Shift{b.tracks[0].ID, "clip_2", 5000, 3 * second, -2 * second}
	if len(changes) != 1 || len(shifts) != 1 || shifts[0] != want {
		t.Errorf("%d clips changed, and the shifts are %v", len(changes), shifts)
	}
}

func TestInsertingAtOnePlaceRenumbersFewClips(t *testing.T) {
	b, written := newFixture(t, "AB"), 0
	const inserts = 1000
	for range inserts {
		newest := b.Insert(b.newClip('N', 0, 1), second)
		if at := b.ClipsIn(b.tracks[0].ID, span(1, 2)); at[0].ID != newest {
			t.Fatalf("%s is where %s was inserted", at[0].ID, newest)
		}
		changes, _ := b.clips.Changes()
		written += len(changes)
		b = b.commit()
	}
	if want := "A" + strings.Repeat("N", inserts) + "B"; b.diagram() != want || written > 10*inserts {
		t.Errorf("%d rows were written for %s", written, b.diagram())
	}
}

func TestReformatKeepsEveryClip(t *testing.T) {
	b := newFixture(t)
	film, _ := b.All.Get(b.film)
	fast := mediatime.PerSecond(4)
	b.Reformat(film, mediatime.Format{Width: 16, Height: 16, Rate: fast}, anyMedia)
	for i, length := range []int64{1, 10, 13} {
		clip := b.newClip('A'+rune(i), 0, 0)
		clip.Length = fast.Time(length)
		b.Add(clip, b.TrackEnd(clip.Track))
	}
	b.Reformat(film, film.Format, anyMedia)
	if got := b.commit().diagram(); got != "ABbCcc" {
		t.Errorf("got %s", got)
	}
}

func TestARippleChangesOneMarker(t *testing.T) {
	b := newFixture(t, "Aaaa"+strings.Repeat("B", 500))
	for at := range mediatime.Ticks(500) {
		b.AddMarkers(b.film, Marker{RelativeTime: RelativeTime[id.Marker]{Start: (at + 4) * second, Length: 2 * second}})
	}
	b = b.commit()
	b.RippleTrim(ClipTrim{b.named("A"), trimDelta(0, -2)})
	changes, _ := b.Markers.Changes()
	if last := b.MarkersOn(b.film).All()[499]; len(changes) != 1 || last.Start != 501*second || last.Length != 2*second {
		t.Errorf("%d markers changed, and the last is %+v", len(changes), last)
	}
}
