package hevc

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h265"

	"caskfilm/media/mediatime"
	"caskfilm/media/nal"
)

// source has the fields of a sequence parameter set that the tests vary, as 7.3.2.2.1 gives them.
type source struct{ profile, level, depth, buffer, reorder int }

var phone = source{profile: 2, level: 123, depth: 10, buffer: 4, reorder: 2}

func golombs(w *nal.Writer, values ...int) {
	for _, value := range values {
		w.Golomb(value)
	}
}

// stream is 1080p in blocks of 32, with a slice_pic_order_cnt_lsb of eight bits.
func (s source) stream() nal.Stream {
	var w nal.Writer
	w.Bits(24, 0x4201_01) // the header, and one sub-layer
	w.Bits(8, uint64(s.profile))
	w.Bits(32, 1<<(31-s.profile))
	w.Bits(48, 0xb0<<40) // progressive frames only
	w.Bits(8, uint64(s.level))
	golombs(&w, 0, 1, 1920, 1088)
	w.Flag(true) // conformance_window_flag
	golombs(&w, 0, 0, 0, 4, s.depth-8, s.depth-8, 4)
	w.Flag(true) // sps_sub_layer_ordering_info_present_flag
	golombs(&w, s.buffer, s.reorder, 0, 0, 2, 0, 3, 0, 0)
	w.Bits(4, 0b0010)    // of the next four tools, only sample adaptive offset
	golombs(&w, 1, 1, 0) // one reference picture set, of one earlier picture,
	w.Bits(2, 0b11)      // which is the last, and is used
	w.Bits(5, 0b01000)   // temporal motion vectors, and no usability or extensions
	const pps = "\x44\x01\xc1\x73\xd0\x89"
	return nal.Stream{Config: nal.Config{SPS: [][]byte{w.Unit()}, PPS: [][]byte{[]byte(pps)}}}
}

var hlg = nal.Signal{Primaries: 9, Transfer: 18, Matrix: 9, Rate: mediatime.NewRate(30000, 1001)}

func joinAll(t *testing.T, signal nal.Signal, streams ...nal.Stream) nal.Joiner {
	t.Helper()
	joiner, err := Codec{}.Join(streams, signal)
	if err != nil {
		t.Fatal(err)
	}
	return joiner
}

// fromBits makes a unit of its type in table 7-1 and its fields, written in binary.
func fromBits(unitType byte, fields string) []byte {
	var w nal.Writer
	w.Bits(16, uint64(unitType)<<9|1)
	for _, bit := range strings.ReplaceAll(fields, " ", "") {
		w.Flag(bit == '1')
	}
	return w.Unit()
}

func TestOnlyKnownUnitsOfTheBaseLayerAreKept(t *testing.T) {
	for header, want := range map[string]nal.Kind{
		"\x02\x01": nal.Slice, "\x12\x01": nal.Slice, "\x2a\x01": nal.Slice, // TRAIL_R, RASL_R and CRA_NUT
		"\x14\x01": nal.Other, "\x2c\x01": nal.Other, // reserved types
		"\x42\x01": nal.SPS, "\x44\x01": nal.PPS, "\x4e\x01": nal.SEI, "\x50\x01": nal.Other, "\x7c\x01": nal.DolbyVision,
		"\x02\x09": nal.Other, "\x03\x01": nal.Other, // layers 1 and 32
	} {
		if got := (Codec{}).Kind([]byte(header + "\x80")); got != want {
			t.Errorf("%x is of kind %d, want %d", header, got, want)
		}
	}
}

func TestShapeAndPictureOrderAreRead(t *testing.T) {
	parser, err := Codec{}.Parse(phone.stream().Config)
	if err != nil {
		t.Fatal(err)
	}
	want := nal.Format{Coded: image.Pt(1920, 1088), Shown: image.Pt(1920, 1080), Chroma: 1, Depth: 10, Block: 32}
	if got := parser.Format(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	entry, err := parser.Picture(fromBits(21, "1 0 1 011 00000001"))
	if err != nil || !entry.RandomAccess || entry.Order != 1 {
		t.Errorf("a CRA picture is %+v: %v", entry, err)
	}
	for order, before := range map[string]bool{"11111110": true, "00000101": false} { // 254 is 3 before 1, modulo 256
		if got, err := parser.Picture(fromBits(1, "1 1 1 "+order)); err != nil || got.RandomAccess || got.ShownBefore(entry) != before {
			t.Errorf("picture %s is %+v: %v", order, got, err)
		}
	}
	if _, err := parser.Picture(fromBits(1, "1 010 1 00000101")); err != nal.ErrBadSlice {
		t.Errorf("a slice of a missing parameter set gives %v", err)
	}
}

func TestJoinedSequencesAllStateTheGreatestDemands(t *testing.T) {
	encoder := source{profile: 2, level: 120, depth: 10, buffer: 5, reorder: 1}
	record := joinAll(t, hlg, phone.stream(), encoder.stream()).Record()
	// ISO/IEC 14496-15: Main 10 at level 4.1, 4:2:0 at ten bits, one nested layer, lengths of four bytes, and three arrays.
	const head = "\x01\x02\x20\x00\x00\x00\xb0\x00\x00\x00\x00\x00\x7b\xf0\x00\xfc\xfd\xfa\xfa\x00\x00\x0f\x03"
	units, err := Codec{}.ReadRecord(record)
	if err != nil || len(units) != 5 || !bytes.HasPrefix(record, []byte(head)) {
		t.Fatalf("the record is %x: %v", record, err)
	}
	for i, unit := range units[1:3] {
		var s h265.SPS
		if err := s.Unmarshal(unit); err != nil {
			t.Fatal(err)
		}
		got := []int{
			int(s.ID), int(s.ProfileTierLevel.GeneralLevelIdc), s.Width(), s.Height(), len(s.ShortTermRefPicSets),
			int(s.MaxDecPicBufferingMinus1[0]), int(s.MaxNumReorderPics[0]),
			int(s.VUI.ColourPrimaries), int(s.VUI.TransferCharacteristics), int(s.VUI.MatrixCoefficients),
			int(s.VUI.TimingInfo.TimeScale), int(s.VUI.TimingInfo.NumUnitsInTick),
		}
		if want := []int{i, 123, 1920, 1080, 1, 5, 2, 9, 18, 9, 30000, 1001}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAnEntryThatStartsAPieceHasNoLeadingPictures(t *testing.T) {
	const blaNLP, idrWRADL, idrNLP, craNUT = 18, 19, 20, 21
	// The second field is no_output_of_prior_pics_flag, which would drop the end of the piece before.
	const given, cleared = "1 1 1 011 00000001", "1 0 1 011 00000001"
	joiner := joinAll(t, hlg, phone.stream())
	for _, test := range []struct {
		unitType, wantType byte
		startsPiece        bool
		want               string
	}{{craNUT, blaNLP, true, cleared}, {idrWRADL, idrNLP, true, cleared}, {craNUT, craNUT, false, given}} {
		unit := fromBits(test.unitType, given)
		got, err := joiner.Add(0, [][]byte{unit}, test.startsPiece)
		if err != nil || !got.Sync || got.SyncType != test.wantType || !bytes.Equal(got.Units[0], fromBits(test.wantType, test.want)) {
			t.Errorf("%+v gives %+v: %v", test, got, err)
		}
		if !bytes.Equal(unit, fromBits(test.unitType, given)) {
			t.Errorf("%+v changed its source", test)
		}
	}
}

func TestDolbyVisionIsOnEveryPictureOrOnNone(t *testing.T) {
	slice, metadata := fromBits(1, "1 1 1 00000101"), fromBits(62, "00011001")
	for keep, want := range map[bool][][]byte{false: {slice}, true: {slice, metadata}} {
		signal := hlg
		signal.DolbyVision = keep
		joiner := joinAll(t, signal, phone.stream())
		if got, err := joiner.Add(0, [][]byte{metadata, slice}, false); err != nil || !slices.EqualFunc(got.Units, want, bytes.Equal) {
			t.Errorf("got %x, want %x: %v", got.Units, want, err)
		}
		if _, err := joiner.Add(0, [][]byte{slice}, false); (err == nal.ErrNoDolbyVision) != keep {
			t.Errorf("a picture without it gives %v", err)
		}
	}
}
