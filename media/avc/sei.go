package avc

import "github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"

// The messages that a sequence parameter set can make compulsory.
const (
	bufferingPeriod = 0
	pictureTiming   = 1
)

// timingMessages returns an SEI unit with only its timing messages, or nil if it has none.
func timingMessages(unit []byte) []byte {
	data := h264.EmulationPreventionRemove(unit)
	kept, at := []byte{data[0]}, 1
	number := func() (value int) {
		for ; at < len(data) && data[at] == 0xff; at++ {
			value += 0xff
		}
		if at++; at <= len(data) {
			value += int(data[at-1])
		}
		return value
	}
	for at < len(data)-1 {
		start := at
		kind, size := number(), number()
		if at += size; at < len(data) && (kind == bufferingPeriod || kind == pictureTiming) {
			kept = append(kept, data[start:at]...)
		}
	}
	if len(kept) == 1 {
		return nil
	}
	const stopBit = 0x80
	return escape(append(kept, stopBit))
}
