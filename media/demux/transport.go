package demux

import (
	"encoding/binary"
	"errors"
	"io"
)

// A transport stream (ITU-T H.222.0, 2.4.3) has packets of 188 bytes. A camcorder's puts 4 more before each, and some broadcasts 16 after.
const packetSize, syncByte = 188, 0x47

// The flags of a packet's second byte, and of its fourth.
const (
	damaged, startsPES        = 0x80, 0x40
	hasAdaptation, hasPayload = 0x20, 0x10
)

type packetLayout struct{ before, stride int }

var layouts = []packetLayout{{0, 188}, {0, 192}, {4, 192}, {0, 204}}

// readPES gathers the payload that starts in the packet at an offset, from among the packets of other streams.
func (r *Reader) readPES(frame []byte, offset int64) error {
	const batch, maxOthers = 64, 1 << 16 // packets
	if err := r.findLayout(offset); err != nil {
		return err
	}
	before, stride := r.layout.before, r.layout.stride
	if r.packets == nil {
		r.packets = make([]byte, batch*204)
	}
	stream, others := -1, 0
	var counter continuityCounter
	for offset += int64(before); len(frame) > 0; offset += int64(batch * stride) {
		n, _ := r.File.ReadAt(r.packets[:batch*stride], offset)
		if n < packetSize || others > maxOthers {
			return io.ErrUnexpectedEOF
		}
		for at := 0; at+packetSize <= n && len(frame) > 0; at += stride {
			packet := r.packets[at:][:packetSize]
			id := int(binary.BigEndian.Uint16(packet[1:]) & 0x1fff)
			if stream < 0 {
				stream = id
			}
			if packet[0] != syncByte {
				return ErrDamaged
			}
			if id != stream {
				others++
				continue
			}
			if !counter.follows(packet) {
				return ErrDamaged
			}
			payload, err := payloadOf(packet)
			if err != nil {
				return err
			}
			frame = frame[copy(frame, payload):]
		}
	}
	return nil
}

// findLayout goes by the packets' sync bytes. Versions of ffprobe differ in whether an offset counts the bytes before.
func (r *Reader) findLayout(offset int64) error {
	if r.layout.stride > 0 {
		return nil
	}
	var start [4 * 204]byte
	n, _ := r.File.ReadAt(start[:], offset)
	for _, layout := range layouts {
		fits := n >= layout.before+packetSize
		for at := layout.before; at < n; at += layout.stride {
			fits = fits && start[at] == syncByte
		}
		if fits {
			r.layout = layout
			return nil
		}
	}
	return errors.New("no packet starts there")
}

// continuityCounter is that of a stream's latest packet. It counts modulo 16 (H.222.0, 2.4.3.3).
type continuityCounter byte

// follows takes the stream's next packet, and reports whether none was lost before it.
// A leap is allowed where a PES packet starts, since segments that each count from zero are often joined.
func (c *continuityCounter) follows(packet []byte) bool {
	const discontinuity = 0x80
	announced := packet[3]&hasAdaptation != 0 && packet[4] > 0 && packet[5]&discontinuity != 0
	step := (packet[3] - byte(*c)) % 16
	*c = continuityCounter(packet[3] % 16)
	return step <= 1 || announced || packet[1]&startsPES != 0
}

// payloadOf returns a packet's share of the stream, without the header of a PES packet that starts in it.
func payloadOf(packet []byte) ([]byte, error) {
	const pesHeader = 9
	from := 4
	if packet[3]&hasAdaptation != 0 {
		from += 1 + int(packet[from])
	}
	if packet[3]&hasPayload == 0 {
		return nil, nil
	}
	if packet[1]&startsPES != 0 {
		from += pesHeader
		if from <= packetSize {
			from += int(packet[from-1])
		}
	}
	if packet[1]&damaged != 0 || from > packetSize {
		return nil, ErrDamaged
	}
	return packet[from:], nil
}
