package mp4

import (
	"encoding/binary"
	"io"

	"caskfilm/media/mediatime"
)

// Timecode is where a timecode track starts.
type Timecode struct {
	// Frame counts from midnight, with PerSecond frames to each second of the label.
	Frame, PerSecond int64
	// Rate is the track's own, which may be a multiple of that.
	Rate mediatime.Rate
	// Drop changes only the label. Final Cut Camera sets it at rates that have no such labels.
	Drop bool
}

// timecodeEntry is QuickTime's timecode sample description.
type timecodeEntry struct {
	Size                     uint32
	Type                     [4]byte
	_                        [12]byte
	Flags                    uint32
	Timescale, FrameDuration uint32
	PerSecond                uint8
}

// ReadTimecode returns the first sample of the first timecode track, if the file has one that makes sense.
func ReadTimecode(file io.ReadSeeker) (Timecode, bool) {
	const dropFlag, counterFlag = 1, 8
	tracks, _ := ReadAny(file)
	for _, track := range tracks {
		var entry timecodeEntry
		if _, err := binary.Decode(track.Entry, binary.BigEndian, &entry); err != nil || string(entry.Type[:]) != "tmcd" {
			continue
		}
		frame, found := track.firstWord(file)
		if !found || frame < 0 || entry.Flags&counterFlag != 0 || entry.Timescale == 0 || entry.FrameDuration == 0 {
			continue
		}
		rate := mediatime.NewRate(int64(entry.Timescale), int64(entry.FrameDuration))
		code := Timecode{Frame: int64(frame), PerSecond: int64(entry.PerSecond), Rate: rate, Drop: entry.Flags&dropFlag != 0}
		if code.PerSecond == 0 || code.PerSecond == rate.Num/rate.Den { // some writers round 29.97 down
			code.PerSecond = rate.Nominal()
		}
		return code, rate.Nominal() > 0
	}
	return Timecode{}, false
}

func (t *Track) firstWord(file io.ReadSeeker) (word int32, found bool) {
	for _, offset := range t.chunks() {
		_, err := file.Seek(offset, io.SeekStart)
		if err == nil {
			err = binary.Read(file, binary.BigEndian, &word)
		}
		return word, err == nil
	}
	return 0, false
}
