package demux

import (
	"encoding/binary"
	"errors"
	"io"
)

// A transport stream (ITU-T H.222.0, 2.4.3) has packets of 188 bytes. A camcorder's puts 4 more before each, and some broadcasts 16 after.
const packetSize, syncByte = 188, 0x47

var framings = []struct{ before, stride int }{{0, 188}, {0, 192}, {4, 192}, {0, 204}}

// readPES gathers the payload that starts in the packet at an offset, from among the packets of other streams.
func (r *Reader) readPES(frame []byte, offset int64) error {
	const batch, maxOthers = 64, 1 << 16 // packets
	before, stride, err := r.framing(offset)
	if err != nil {
		return err
	}
	if r.packets == nil {
		r.packets = make([]byte, batch*204)
	}
	stream, others := -1, 0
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
				return errors.New("its packets lose step")
			}
			if id != stream {
				others++
				continue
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

// framing finds how the packets lie from their sync bytes. Versions of ffprobe differ in whether an offset counts the bytes before.
func (r *Reader) framing(offset int64) (before, stride int, err error) {
	var start [4 * 204]byte
	n, _ := r.File.ReadAt(start[:], offset)
	for _, framing := range framings {
		fits := n >= framing.before+packetSize
		for at := framing.before; at < n; at += framing.stride {
			fits = fits && start[at] == syncByte
		}
		if fits {
			return framing.before, framing.stride, nil
		}
	}
	return 0, 0, errors.New("no packet starts there")
}

// payloadOf returns a packet's share of the stream, without the header of a PES packet that starts in it.
func payloadOf(packet []byte) ([]byte, error) {
	const damaged, startsPES, hasAdaptation, hasPayload, pesHeader = 0x80, 0x40, 0x20, 0x10, 9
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
		return nil, errors.New("a packet is damaged")
	}
	return packet[from:], nil
}
