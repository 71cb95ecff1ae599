package nal

import "slices"

// hdrMessageSizes are the lengths of the messages for a mastering display, the content's light level, and the viewing environment.
// Each holds only numbers. Every other message is dropped.
var hdrMessageSizes = map[int]int{137: 24, 144: 4, 148: 8}

// addHDRMetadata takes the first message of each of those types from the body of an SEI unit.
func (c *Config) addHDRMetadata(body []byte) {
	r := NewReader(body)
	number := func() (value int) {
		for {
			part := int(r.Bits(8))
			value += part
			if part < 0xff {
				return value
			}
		}
	}
	for r.Err == nil {
		kind, size := number(), number()
		payload := r.Bytes(size)
		known := slices.ContainsFunc(c.HDRMetadata, func(message []byte) bool { return int(message[0]) == kind })
		if r.Err == nil && size > 0 && size == hdrMessageSizes[kind] && !known {
			c.HDRMetadata = append(c.HDRMetadata, append([]byte{byte(kind), byte(size)}, payload...))
		}
	}
}

// HDRUnits returns the signal's messages as SEI units with a header.
func (s Signal) HDRUnits(header ...byte) (units [][]byte) {
	const stopBit = 0x80
	for _, message := range s.HDRMetadata {
		units = append(units, escape(slices.Concat(header, message, []byte{stopBit})))
	}
	return units
}
