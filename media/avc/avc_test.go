package avc

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"

	"caskfilm/media/mediatime"
	"caskfilm/media/nal"
)

// source has the fields of a sequence parameter set that the tests vary, as 7.3.2.1.1 gives them.
type source struct {
	profile, level, chroma, depth, orderType, references int
	macroblocks                                          image.Point
	interlaced                                           bool
	cropTop, cropBottom                                  int
}

func fullHD() source {
	return source{profile: 100, level: 40, chroma: 1, depth: 8, references: 2, macroblocks: image.Pt(120, 68), cropBottom: 4}
}

func golombs(w *nal.Writer, values ...int) {
	for _, value := range values {
		w.Golomb(value)
	}
}

// stream has a frame_num and a pic_order_cnt_lsb of four bits each.
func (s source) stream(reorder int) nal.Stream {
	var w nal.Writer
	w.Bits(32, uint64(0x67<<24|s.profile<<16|s.level))
	w.Golomb(0)
	if s.profile >= 100 {
		golombs(&w, s.chroma, s.depth-8, s.depth-8)
		w.Bits(2, 0)
	}
	golombs(&w, 0, s.orderType)
	if s.orderType == 0 {
		w.Golomb(0)
	}
	w.Golomb(s.references)
	w.Flag(false)
	golombs(&w, s.macroblocks.X-1, s.macroblocks.Y-1)
	w.Flag(!s.interlaced)
	w.Bits(2, 0b11) // direct_8x8_inference_flag, frame_cropping_flag
	golombs(&w, 0, 0, s.cropTop, s.cropBottom)
	w.Flag(false)
	const pps = "\x68\xce\x3c\x80" // id 0, CAVLC, one reference and no weights
	return nal.Stream{Config: nal.Config{SPS: [][]byte{w.Unit()}, PPS: [][]byte{[]byte(pps)}}, Reorder: reorder}
}

// fromBits makes a unit of its header and its fields, written in binary.
func fromBits(header byte, fields string) []byte {
	var w nal.Writer
	w.Bits(8, uint64(header))
	for _, bit := range strings.ReplaceAll(fields, " ", "") {
		w.Flag(bit == '1')
	}
	return w.Unit()
}

var hlg = nal.Signal{Primaries: 9, Transfer: 18, Matrix: 9, FullRange: true, Rate: mediatime.NewRate(30000, 1001)}

// joinAll returns the joined sequence parameter sets as another parser reads them.
func joinAll(t *testing.T, streams ...nal.Stream) (joiner nal.Joiner, sets []h264.SPS) {
	t.Helper()
	joiner, err := Codec{}.Join(streams, hlg)
	if err != nil {
		t.Fatal(err)
	}
	units, err := Codec{}.ReadRecord(joiner.Record())
	if err != nil {
		t.Fatal(err)
	}
	sets = make([]h264.SPS, len(streams))
	for i := range sets {
		if err := sets[i].Unmarshal(units[i]); err != nil {
			t.Fatal(err)
		}
	}
	return joiner, sets
}

func TestCroppingCountsChromaSamples(t *testing.T) {
	broadcast := fullHD()
	broadcast.profile, broadcast.chroma, broadcast.depth, broadcast.cropBottom = 122, 2, 10, 8
	for _, s := range []source{fullHD(), broadcast} {
		parser, err := Codec{}.Parse(s.stream(0).Config)
		if err != nil {
			t.Fatal(err)
		}
		want := nal.Format{
			Coded: image.Pt(1920, 1088), Shown: image.Pt(1920, 1080),
			Chroma: s.chroma, Depth: s.depth, Block: 16, References: 2,
		}
		if got := parser.Format(); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestWhatCannotBeJoinedIsRefusedWithItsCause(t *testing.T) {
	for cause, change := range map[string]func(*source){
		"profile":        func(s *source) { s.profile = 88 },
		"neither 4:2:0":  func(s *source) { s.chroma = 0 },
		"fields":         func(s *source) { s.interlaced = true },
		"top":            func(s *source) { s.cropTop = 2 },
		"cannot be read": func(s *source) { s.references = 17 },
	} {
		s := fullHD()
		change(&s)
		if _, err := (Codec{}).Parse(s.stream(0).Config); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestJoinedSequencesAllStateTheGreatestDemands(t *testing.T) {
	camera := fullHD()
	camera.profile, camera.level, camera.references, camera.orderType = 66, 42, 1, 2
	joiner, sets := joinAll(t, camera.stream(0), fullHD().stream(1))
	for i, s := range sets {
		vui, limits := s.VUI, s.VUI.BitstreamRestriction
		got := []int{
			int(s.ID), int(s.ProfileIdc), int(s.LevelIdc), s.Width(), s.Height(), int(s.MaxNumRefFrames), int(s.PicOrderCntType),
			int(vui.ColourPrimaries), int(vui.TransferCharacteristics), int(vui.MatrixCoefficients),
			int(vui.TimingInfo.TimeScale), int(vui.TimingInfo.NumUnitsInTick),
			int(limits.MaxNumReorderFrames), int(limits.MaxDecFrameBuffering),
		}
		if want := []int{i, 100, 42, 1920, 1080, 2, 0, 9, 18, 9, 60000, 1001, 1, 3}; !slices.Equal(got, want) || !vui.VideoFullRangeFlag {
			t.Errorf("got %v, want %v at full range", got, want)
		}
	}
	// ISO/IEC 14496-15: High at level 4.2, lengths of four bytes and two sets; then 4:2:0 at eight bits.
	record := joiner.Record()
	if !bytes.HasPrefix(record, []byte{1, 100, 0, 42, 0xff, 0xe2}) || !bytes.HasSuffix(record, []byte{0xfd, 0xf8, 0xf8, 0}) {
		t.Errorf("the record is %x", record)
	}
}

func TestTheDecodedPictureBufferKeepsToItsLevel(t *testing.T) {
	// MaxDpbMbs of table A-1, over the macroblocks of a frame.
	for _, test := range []struct{ level, width, height, want int }{
		{31, 80, 45, 5},
		{40, 120, 68, 4},
		{51, 240, 135, 5},
		{51, 120, 68, 7},
	} {
		s := fullHD()
		s.level, s.references, s.macroblocks = test.level, 4, image.Pt(test.width, test.height)
		_, sets := joinAll(t, s.stream(3))
		if got := int(sets[0].VUI.BitstreamRestriction.MaxDecFrameBuffering); got != test.want {
			t.Errorf("%+v: four references and three reordered frames take %d", test, got)
		}
	}
}

// Headers of a slice that is a reference. Its fields start with first_mb_in_slice, slice_type, pic_parameter_set_id and frame_num.
const idrHeader, nonIDRHeader = 0x65, 0x41

func checkSlice(t *testing.T, joiner nal.Joiner, stream int, header byte, given, want string) {
	t.Helper()
	joined, err := joiner.Add(stream, [][]byte{fromBits(header, given)}, false)
	if err != nil {
		t.Fatal(err)
	}
	if got := joined.Units[len(joined.Units)-1]; !bytes.Equal(got, fromBits(header, want)) || joined.Sync != (header == idrHeader) {
		t.Errorf("%s became %08b, want %s", given, got[1:], want)
	}
}

func TestConsecutiveIDRPicturesGetDifferentIDs(t *testing.T) {
	joiner, _ := joinAll(t, fullHD().stream(0))
	const id0, id15 = "1 011 1 0000 1 0000 00 1", "1 011 1 0000 000010000 0000 00 1"
	for _, want := range []string{id0, id15, id0} {
		checkSlice(t, joiner, 0, idrHeader, id0, want)
	}
}

func TestSlicesGainAnOrderCountBesideAStreamThatReorders(t *testing.T) {
	camera := fullHD()
	camera.orderType = 2
	joiner, _ := joinAll(t, camera.stream(0), fullHD().stream(1))
	checkSlice(t, joiner, 0, idrHeader, "1 011 1 0000 1 00 1", "1 011 1 0000 1 0000000000000000 00 1")
	checkSlice(t, joiner, 0, nonIDRHeader, "1 1 1 0001 000 1", "1 1 1 0001 0000000000000010 000 1")
	// The other stream's picture parameter set is now 15, whose code is a byte longer.
	checkSlice(t, joiner, 1, idrHeader, "1 011 1 0000 1 0000 00 1", "1 011 000010000 0000 1 0000 00 1")

	adaptiveMarking := fromBits(nonIDRHeader, "1 1 1 0010 001 1 1")
	if _, err := joiner.Add(0, [][]byte{adaptiveMarking}, false); err == nil || !strings.Contains(err.Error(), "references") {
		t.Errorf("a slice that marks its own references gives %v", err)
	}
}
